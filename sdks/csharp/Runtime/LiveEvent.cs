#nullable enable

namespace Laurel
{
    /// <summary>What <see cref="Leaderboard.FollowAsync"/> yields. Later versions may add kinds.</summary>
    public abstract class LiveEvent
    {
        private LiveEvent()
        {
        }

        /// <summary>The top has changed, or the connection has been made.</summary>
        public sealed class Top : LiveEvent
        {
            internal Top(Page page) => Page = page;

            /// <summary>The whole of the top as it is now.</summary>
            public Page Page { get; }
        }

        /// <summary>A round's results are final.</summary>
        public sealed class Settled : LiveEvent
        {
            internal Settled(Page header) => (RoundId, Revision) = (header.RoundId, header.Revision);

            /// <summary>The round that has settled.</summary>
            public string RoundId { get; }

            /// <summary>The number of its results, which a correction raises.</summary>
            public long Revision { get; }
        }

        /// <summary>The connection is lost. The next <see cref="Top"/> means that it is back.</summary>
        public sealed class Reconnecting : LiveEvent
        {
            internal Reconnecting(LaurelException error) => Error = error;

            /// <summary>Why it was lost.</summary>
            public LaurelException Error { get; }
        }
    }
}
