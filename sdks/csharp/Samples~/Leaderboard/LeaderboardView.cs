#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace Laurel.Samples
{
    /// <summary>Add this to any GameObject to show a board's live top ten and the player's rank.</summary>
    public sealed class LeaderboardView : MonoBehaviour
    {
        [SerializeField] private string url = "http://127.0.0.1:8080";
        [SerializeField] private string boardId = "weekly-league";
        [SerializeField] private string userId = "player-1";

        private CancellationTokenSource? shown;
        private Page? top;
        private PlayerEntry? own;
        private string notice = "Loading...";

        /// <summary>Asks your login service for a token. Set it before enabling, unless the board is public.</summary>
        public Func<CancellationToken, Task<string>>? GetToken { get; set; }

        private async void OnEnable()
        {
            shown = new CancellationTokenSource();
            var laurel = new LaurelClient(url, new LaurelOptions { GetToken = GetToken });

            try
            {
                var board = laurel.Leaderboard(boardId);
                await Task.WhenAll(FollowTopAsync(board, shown.Token), LoadOwnRankAsync(board, shown.Token));
            }
            catch (OperationCanceledException)
            {
                // The view was hidden.
            }
            catch (LaurelException error)
            {
                notice = error.Message;
            }
        }

        private void OnDisable()
        {
            shown?.Cancel();
            shown?.Dispose();
            shown = null;
        }

        private async Task FollowTopAsync(Leaderboard board, CancellationToken cancellationToken)
        {
            // The loop's body runs on the main thread, so it may touch the scene.
            await foreach (var update in board.FollowAsync(10, cancellationToken))
            {
                notice = update is LiveEvent.Reconnecting ? "Reconnecting..." : "";
                if (update is LiveEvent.Top changed)
                {
                    top = changed.Page;
                }
            }
        }

        // Once, and not for each change of the top, which would be a request from every player at once.
        private async Task LoadOwnRankAsync(Leaderboard board, CancellationToken cancellationToken)
        {
            own = (await board.GetPlayerAsync(userId, cancellationToken)).Entry;
        }

        private void OnGUI()
        {
            // Players choose their nicknames, so tags in them must stay text.
            var plain = new GUIStyle(GUI.skin.label) { richText = false };

            foreach (var entry in top?.Items ?? Array.Empty<Entry>())
            {
                GUILayout.Label($"{entry.Rank}. {entry.Profile?.Nickname ?? entry.UserId}  {entry.Score}", plain);
            }
            GUILayout.Label(own == null ? "" : $"Your rank: {own.Rank}", plain);
            GUILayout.Label(notice, plain);
        }
    }
}
