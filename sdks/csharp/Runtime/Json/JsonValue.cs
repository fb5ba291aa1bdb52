#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Laurel
{
    /// <summary>What a <see cref="JsonValue"/> holds.</summary>
    public enum JsonKind
    {
        /// <summary>Null, or a field that is not there.</summary>
        Null,

        /// <summary>True or false.</summary>
        Boolean,

        /// <summary>A number.</summary>
        Number,

        /// <summary>A string.</summary>
        Text,

        /// <summary>An array.</summary>
        List,

        /// <summary>An object.</summary>
        Map,
    }

    /// <summary>
    /// A value whose type the game chooses, such as an attribute's. A number keeps its digits as they
    /// were written. Each As method gives an empty value for null, and throws
    /// <see cref="FormatException"/> for a value of another kind.
    /// </summary>
    public sealed class JsonValue
    {
        private readonly string text;
        private readonly List<JsonValue>? items;
        private readonly Dictionary<string, JsonValue>? fields;

        internal JsonValue(JsonKind kind, string text) => (Kind, this.text) = (kind, text);

        internal JsonValue(List<JsonValue> items) : this(JsonKind.List, "") => this.items = items;

        internal JsonValue(Dictionary<string, JsonValue> fields) : this(JsonKind.Map, "") => this.fields = fields;

        /// <summary>JSON's null.</summary>
        public static JsonValue Null { get; } = new(JsonKind.Null, "null");

        /// <summary>What it holds.</summary>
        public JsonKind Kind { get; }

        /// <summary>Whether it is null, or a field that is not there.</summary>
        public bool IsNull => Kind == JsonKind.Null;

        /// <summary>An object's field, or <see cref="Null"/> if it has none of that name.</summary>
        public JsonValue this[string name] => Is(JsonKind.Map) && fields!.TryGetValue(name, out var value) ? value : Null;

        /// <summary>A string.</summary>
        public static implicit operator JsonValue(string? value) => From(value);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(int value) => From(value);

        /// <summary>A whole number.</summary>
        public static implicit operator JsonValue(long value) => From(value);

        /// <summary>A number.</summary>
        public static implicit operator JsonValue(decimal value) => From(value);

        /// <summary>A finite number.</summary>
        public static implicit operator JsonValue(double value) => double.IsFinite(value)
            ? new(JsonKind.Number, value.ToString("R", CultureInfo.InvariantCulture))
            : throw new ArgumentOutOfRangeException(nameof(value), "JSON holds only finite numbers.");

        /// <summary>True or false.</summary>
        public static implicit operator JsonValue(bool value) => new(JsonKind.Boolean, value ? "true" : "false");

        /// <summary>The string.</summary>
        public string AsString() => Is(JsonKind.Text) ? text : "";

        /// <summary>True or false.</summary>
        public bool AsBoolean() => Is(JsonKind.Boolean) && text == "true";

        /// <summary>The number, with the digits that it was written with.</summary>
        public decimal AsDecimal() => Is(JsonKind.Number) ? decimal.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture) : 0;

        /// <summary>The number, however large.</summary>
        public double AsDouble() => Is(JsonKind.Number) ? double.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture) : 0;

        /// <summary>The whole number.</summary>
        public long AsInt64() => Is(JsonKind.Number) ? long.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture) : 0;

        /// <summary>The whole number.</summary>
        public int AsInt32() => checked((int)AsInt64());

        /// <summary>The time that the string holds.</summary>
        public DateTimeOffset AsTime() => Is(JsonKind.Text) ? DateTimeOffset.Parse(text, CultureInfo.InvariantCulture) : default;

        /// <summary>The array's items, each read by <paramref name="read"/>.</summary>
        public IReadOnlyList<T> AsList<T>(Func<JsonValue, T> read) =>
            Is(JsonKind.List) ? items!.Select(read).ToList() : new List<T>();

        /// <summary>The object's fields, each read by <paramref name="read"/>.</summary>
        public IReadOnlyDictionary<string, T> AsDictionary<T>(Func<JsonValue, T> read) =>
            Is(JsonKind.Map) ? fields!.ToDictionary(field => field.Key, field => read(field.Value)) : new Dictionary<string, T>();

        /// <summary>The value as JSON.</summary>
        public string ToJson() => Kind switch
        {
            JsonKind.Text => Quote(text),
            JsonKind.List => $"[{string.Join(",", items!.Select(item => item.ToJson()))}]",
            JsonKind.Map => $"{{{string.Join(",", fields!.Select(field => $"{Quote(field.Key)}:{field.Value.ToJson()}"))}}}",
            _ => text,
        };

        /// <summary>A string as it is, and any other value as JSON.</summary>
        public override string ToString() => Kind == JsonKind.Text ? text : ToJson();

        internal static JsonValue From(string? value) => value == null ? Null : new(JsonKind.Text, value);

        internal static JsonValue From(decimal? value) =>
            value is { } number ? new(JsonKind.Number, number.ToString(CultureInfo.InvariantCulture)) : Null;

        internal static JsonValue From(DateTimeOffset? value) =>
            From(value?.UtcDateTime.ToString("O", CultureInfo.InvariantCulture));

        internal static JsonValue From(IEnumerable<JsonValue> values) => new(values.ToList());

        /// <summary>Leaves out nulls, which mean the same to Laurel. With no other field it is null itself.</summary>
        internal static JsonValue From(IDictionary<string, JsonValue> values)
        {
            var given = values.Where(field => field.Value is { IsNull: false }).ToDictionary(field => field.Key, field => field.Value);
            return given.Count == 0 ? Null : new JsonValue(given);
        }

        /// <summary>False for null. Any other kind is an error.</summary>
        private bool Is(JsonKind kind) =>
            Kind == kind || IsNull ? !IsNull : throw new FormatException($"Expected {kind} in JSON, not {Kind}.");

        private static string Quote(string value)
        {
            var quoted = new StringBuilder("\"");
            foreach (var character in value)
            {
                // Half a surrogate pair would turn into another character in UTF-8. Escaped, it is refused.
                if (character is < ' ' or '"' or '\\' || char.IsSurrogate(character))
                {
                    quoted.Append("\\u").Append(((int)character).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    quoted.Append(character);
                }
            }
            return quoted.Append('"').ToString();
        }
    }
}
