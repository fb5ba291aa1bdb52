#nullable enable
using System;
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>One page of a list.</summary>
    public sealed class ItemPage<T>
    {
        /// <summary>The items on this page.</summary>
        public IReadOnlyList<T> Items { get; set; } = Array.Empty<T>();

        /// <summary>Pass it as the cursor to get the next page. Null on the last.</summary>
        public string? NextCursor { get; set; }
    }

    internal static class ItemPage
    {
        internal static Func<JsonValue, ItemPage<T>> Of<T>(Func<JsonValue, T> readItem) => json => new ItemPage<T>
        {
            Items = json["items"].AsList(readItem),
            NextCursor = json["next_cursor"].IsNull ? null : json["next_cursor"].AsString(),
        };
    }
}
