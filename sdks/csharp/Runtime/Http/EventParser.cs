#nullable enable
using System.Collections.Generic;
using System.Text;

namespace Laurel
{
    /// <summary>Splits bytes, in whatever pieces they arrive, into server-sent events.</summary>
    internal sealed class EventParser
    {
        private readonly List<byte> line = new();
        private readonly StringBuilder data = new();
        private string type = "";

        internal Queue<(string Type, string Data)> Events { get; } = new();

        internal void Add(byte[] bytes, int count)
        {
            for (var at = 0; at < count; at++)
            {
                if (bytes[at] != '\n')
                {
                    line.Add(bytes[at]);
                    continue;
                }

                AddLine(Encoding.UTF8.GetString(line.ToArray()).TrimEnd('\r'));
                line.Clear();
            }

            if (line.Count + data.Length > Connection.MaxAnswerBytes)
            {
                throw new LaurelException("unexpected_answer", "An event is too large to be Laurel's.");
            }
        }

        private void AddLine(string text)
        {
            var parts = text.Split(':', 2);
            var value = parts.Length == 2 ? parts[1].TrimStart(' ') : "";

            if (parts[0] == "event")
            {
                type = value;
            }
            else if (parts[0] == "data")
            {
                data.Append(value).Append('\n');
            }
            else if (text.Length == 0)
            {
                Events.Enqueue((type, data.ToString()));
                type = "";
                data.Clear();
            }
        }
    }
}
