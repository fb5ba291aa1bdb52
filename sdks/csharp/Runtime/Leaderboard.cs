#nullable enable
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// Reads one round of one board, whether it is live, settled or archived. It never changes:
    /// <see cref="InSegment"/>, <see cref="After"/> and <see cref="WithFields"/> each return another.
    /// On a board of teams, a team's id, such as "clan:red", stands in for a player's.
    /// </summary>
    public sealed class Leaderboard
    {
        private readonly Connection connection;
        private readonly string boardId;
        private readonly string roundId;
        private readonly Route route;

        internal Leaderboard(Connection connection, string boardId, string roundId, Route? route = null)
        {
            this.connection = connection;
            this.boardId = boardId;
            this.roundId = roundId;
            this.route = route ?? Route.Root.At("leaderboards", boardId, roundId);
        }

        /// <summary>Reads as if the round held only the players with that attribute's value.</summary>
        public Leaderboard InSegment(string attribute, string value) => With("segment", $"{attribute}:{value}");

        /// <summary>Makes reads wait until the write with that receipt shows.</summary>
        public Leaderboard After(string receipt) => With("after", receipt);

        /// <summary>Chooses the fields of each entry, such as "rank" or "previous_rank". The others stay empty.</summary>
        public Leaderboard WithFields(params string[] names) => With("fields", string.Join(",", names));

        /// <summary>The round's title, times, status and rewards.</summary>
        public Task<Round> GetRoundAsync(CancellationToken cancellationToken = default) =>
            connection.GetAsync(Route.Root.At("boards", boardId, "rounds", roundId), Round.FromJson, cancellationToken);

        /// <summary>Up to 100 leaders, at most 2 s old. A page that has not changed is not downloaded again.</summary>
        public Task<Page> GetTopAsync(int limit = 100, CancellationToken cancellationToken = default) =>
            connection.GetAsync(route.At("top").With("limit", limit), Page.FromJson, cancellationToken);

        /// <summary>Up to 1,000 entries: the first, or those that follow a page's <see cref="Page.NextCursor"/>.</summary>
        public Task<Page> GetEntriesAsync(
            int limit = 100, string? cursor = null, CancellationToken cancellationToken = default)
        {
            var entries = route.At("entries").With("limit", limit).With("cursor", cursor);
            return connection.GetAsync(entries, Page.FromJson, cancellationToken);
        }

        /// <summary>A player's exact rank, also in each of their segments. The entry is null if they have no score.</summary>
        public Task<PlayerRank> GetPlayerAsync(string userId, CancellationToken cancellationToken = default) =>
            connection.GetAsync(route.At("users", userId), PlayerRank.FromJson, cancellationToken);

        /// <summary>A player's entry with up to 50 neighbours on each side.</summary>
        public Task<Page> GetAroundAsync(string userId, int radius = 5, CancellationToken cancellationToken = default)
        {
            var around = route.At("users", userId, "around").With("radius", radius);
            return connection.GetAsync(around, Page.FromJson, cancellationToken);
        }

        /// <summary>The entries of up to 1,000 players, such as friends, in board order.</summary>
        public Task<Page> LookUpAsync(IEnumerable<string> userIds, CancellationToken cancellationToken = default)
        {
            var body = new Dictionary<string, JsonValue>
            {
                ["user_ids"] = JsonValue.From(userIds.Select(id => JsonValue.From(id))),
            };
            return connection.PostAsync(route.At("lookup"), body, Page.FromJson, cancellationToken);
        }

        /// <summary>The values that an attribute has in the round, those with the most players first.</summary>
        public Task<ItemPage<SegmentSize>> GetSegmentsAsync(
            string attribute, int limit = 100, string? cursor = null, CancellationToken cancellationToken = default)
        {
            var segments = route.At("segments").Without("segment").Without("fields")
                .With("attribute", attribute).With("limit", limit).With("cursor", cursor);
            return connection.GetAsync(segments, ItemPage.Of(SegmentSize.FromJson), cancellationToken);
        }

        /// <summary>On a board of teams: the members of one, best first.</summary>
        public Task<ItemPage<Member>> GetMembersAsync(
            string teamId, int limit = 100, string? cursor = null, CancellationToken cancellationToken = default)
        {
            var members = route.At("users", teamId, "members").Without("fields").With("limit", limit).With("cursor", cursor);
            return connection.GetAsync(members, ItemPage.Of(Member.FromJson), cancellationToken);
        }

        /// <summary>In a league: the whole group that a player competes in, and who would move up or down.</summary>
        public Task<CohortPage> GetCohortAsync(string userId, CancellationToken cancellationToken = default) =>
            connection.GetAsync(route.At("users", userId, "cohort"), CohortPage.FromJson, cancellationToken);

        /// <summary>
        /// The top whenever it changes, across lost connections. It ends when the round settles, except
        /// on "current", which goes on into the next round. A refusal that waiting cannot cure is thrown.
        /// </summary>
        public IAsyncEnumerable<LiveEvent> FollowAsync(int limit = 100, CancellationToken cancellationToken = default) =>
            LiveStream.FollowAsync(connection, route.At("stream").With("limit", limit), roundId == "current", cancellationToken);

        private Leaderboard With(string name, string value) =>
            new(connection, boardId, roundId, route.With(name, value));
    }
}
