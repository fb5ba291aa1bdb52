#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Laurel
{
    /// <summary>Unity lacks System.Text.Json, and its own JsonUtility reads neither nulls nor dictionaries.</summary>
    internal sealed class JsonParser
    {
        private const int MaxDepth = 64;

        private readonly string json;
        private int at;

        private JsonParser(string json) => this.json = json;

        /// <summary>Parses an answer, and makes an object of it.</summary>
        internal static T Read<T>(string json, Func<JsonValue, T> read)
        {
            try
            {
                var parser = new JsonParser(json);
                var value = parser.ReadWhole();
                parser.SkipSpace();
                return parser.at == json.Length && value.Kind == JsonKind.Map ? read(value) : throw parser.Unexpected();
            }
            catch (Exception cause) when (cause is FormatException or OverflowException)
            {
                throw new LaurelException("unexpected_answer", "The answer is not Laurel's JSON. Check the URL.", cause);
            }
        }

        private JsonValue ReadWhole()
        {
            try
            {
                return ReadValue(1);
            }
            catch (FormatException cause) when (json.Length == 0 || json[0] == '{')
            {
                // Unity's HttpClient ends a body without an error when its connection closes early.
                throw new LaurelException("network", "The answer was cut short.", cause);
            }
        }

        private JsonValue ReadValue(int depth)
        {
            if (depth > MaxDepth)
            {
                throw Unexpected();
            }

            if (Take("{"))
            {
                return ReadObject(depth);
            }
            if (Take("["))
            {
                return ReadArray(depth);
            }
            if (Take("\""))
            {
                return ReadString();
            }
            if (Take("true"))
            {
                return true;
            }
            if (Take("false"))
            {
                return false;
            }
            return Take("null") ? JsonValue.Null : ReadNumber();
        }

        private JsonValue ReadObject(int depth)
        {
            var fields = new Dictionary<string, JsonValue>();
            for (var isFirst = true; !Take("}"); isFirst = false)
            {
                Expect(isFirst ? "" : ",");
                Expect("\"");
                var name = ReadString();
                Expect(":");
                fields[name] = ReadValue(depth + 1);
            }
            return new JsonValue(fields);
        }

        private JsonValue ReadArray(int depth)
        {
            var items = new List<JsonValue>();
            for (var isFirst = true; !Take("]"); isFirst = false)
            {
                Expect(isFirst ? "" : ",");
                items.Add(ReadValue(depth + 1));
            }
            return new JsonValue(items);
        }

        /// <summary>Reads on from the opening quote.</summary>
        private string ReadString()
        {
            var text = new StringBuilder();
            for (var character = Next(); character != '"'; character = Next())
            {
                text.Append(character == '\\' ? ReadEscape() : character);
            }
            return text.ToString();
        }

        private char ReadEscape() => Next() switch
        {
            'b' => '\b',
            'f' => '\f',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'u' => (char)int.Parse($"{Next()}{Next()}{Next()}{Next()}", NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture),
            ('"' or '\\' or '/') and var itself => itself,
            _ => throw Unexpected(),
        };

        /// <summary>Its form is checked when it is read as a type.</summary>
        private JsonValue ReadNumber()
        {
            var start = at;
            while (at < json.Length && json[at] is (>= '0' and <= '9') or '-' or '+' or '.' or 'e' or 'E')
            {
                at++;
            }
            return at > start ? new JsonValue(JsonKind.Number, json[start..at]) : throw Unexpected();
        }

        private char Next() => at < json.Length ? json[at++] : throw Unexpected();

        private bool Take(string token)
        {
            SkipSpace();
            var isNext = string.CompareOrdinal(json, at, token, 0, token.Length) == 0;
            at += isNext ? token.Length : 0;
            return isNext;
        }

        private void Expect(string token)
        {
            if (!Take(token))
            {
                throw Unexpected();
            }
        }

        private void SkipSpace()
        {
            while (at < json.Length && json[at] is ' ' or '\t' or '\r' or '\n')
            {
                at++;
            }
        }

        private FormatException Unexpected() => new($"The JSON is not valid at character {at}.");
    }
}
