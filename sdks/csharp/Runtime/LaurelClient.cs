#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// Calls one Laurel as one player. Keep it for as long as they are signed in. A call that fails
    /// throws <see cref="LaurelException"/>, and one that is cancelled <see cref="OperationCanceledException"/>.
    /// </summary>
    public sealed class LaurelClient
    {
        private readonly Connection connection;

        /// <summary>Makes no request. <paramref name="url"/> is such as "https://scores.example.com".</summary>
        public LaurelClient(string url, LaurelOptions? options = null)
        {
            if (!Uri.TryCreate(url, UriKind.Absolute, out var address) || address.Scheme is not ("http" or "https"))
            {
                throw new ArgumentException("It must be an http or https URL.", nameof(url));
            }
            connection = new Connection(url.Trim().TrimEnd('/'), options ?? new LaurelOptions());
        }

        /// <summary>Names a round by its id, or as "current", "previous" or "last_settled".</summary>
        public Leaderboard Leaderboard(string boardId, string roundId = "current") =>
            new(connection, boardId, roundId);

        /// <summary>The player's own settled results, latest first, of one board or of all.</summary>
        public Task<ItemPage<HistoryItem>> GetHistoryAsync(
            string userId,
            string? boardId = null,
            int limit = 20,
            string? cursor = null,
            CancellationToken cancellationToken = default)
        {
            var route = Route.Root.At("users", userId, "history")
                .With("board_id", boardId).With("limit", limit).With("cursor", cursor);
            return connection.GetAsync(route, ItemPage.Of(HistoryItem.FromJson), cancellationToken);
        }

        /// <summary>
        /// For a dedicated server, whose <see cref="LaurelOptions.GetToken"/> gives an ingest key. Posts up
        /// to 5,000 scores to a round, named by its own id. One bad score refuses them all. A missing
        /// <see cref="PostedScore.FinishedAt"/> is sent as now, in every attempt alike.
        /// </summary>
        public Task<ScoresAccepted> PostScoresAsync(
            string boardId,
            string roundId,
            IEnumerable<PostedScore> scores,
            CancellationToken cancellationToken = default)
        {
            var now = DateTimeOffset.UtcNow;
            var timed = scores.Select(score =>
            {
                var fields = score.ToJson();
                fields["finished_at"] = JsonValue.From(score.FinishedAt ?? now);
                return JsonValue.From(fields);
            });

            var body = new Dictionary<string, JsonValue>
            {
                ["board_id"] = boardId,
                ["round_id"] = roundId,
                ["scores"] = JsonValue.From(timed),
            };
            return connection.PostAsync(Route.Root.At("scores"), body, ScoresAccepted.FromJson, cancellationToken);
        }
    }
}
