#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Laurel
{
    /// <summary>A path and a query, escaped as they are put together.</summary>
    internal sealed class Route
    {
        internal static readonly Route Root = new("/v1", new Dictionary<string, string>());

        private readonly string path;
        private readonly Dictionary<string, string> query;

        private Route(string path, Dictionary<string, string> query) => (this.path, this.query) = (path, query);

        internal Route At(params string[] parts)
        {
            foreach (var part in parts)
            {
                // URL parsers resolve these, even when escaped, which would name another resource.
                if (part is null or "" or "." or "..")
                {
                    throw new LaurelException("invalid_request", $"\"{part}\" cannot be an id.");
                }
            }
            return new Route($"{path}/{string.Join("/", parts.Select(Uri.EscapeDataString))}", query);
        }

        internal Route With(string name, int value) => With(name, value.ToString(CultureInfo.InvariantCulture));

        internal Route With(string name, string? value) =>
            value == null ? this : new Route(path, new Dictionary<string, string>(query) { [name] = value });

        internal Route Without(string name) =>
            new(path, query.Where(pair => pair.Key != name).ToDictionary(pair => pair.Key, pair => pair.Value));

        public override string ToString() => query.Count == 0
            ? path
            : $"{path}?{string.Join("&", query.Select(pair => $"{pair.Key}={Uri.EscapeDataString(pair.Value)}"))}";
    }
}
