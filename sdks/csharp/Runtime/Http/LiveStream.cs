#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>One connection to a round's stream of server-sent events.</summary>
    internal sealed class LiveStream : IDisposable
    {
        /// <summary>The server sends heartbeats, so a longer silence is a connection that died unnoticed.</summary>
        private static readonly TimeSpan MaxSilence = TimeSpan.FromSeconds(60);

        private readonly Connection connection;
        private readonly Route route;
        private readonly EventParser parser = new();
        private readonly byte[] buffer = new byte[Connection.BufferBytes];
        private ITransportResponse? response;

        private LiveStream(Connection connection, Route route) => (this.connection, this.route) = (connection, route);

        /// <summary>Makes one connection after another.</summary>
        internal static async IAsyncEnumerable<LiveEvent> FollowAsync(
            Connection connection, Route route, bool followsCurrent, [EnumeratorCancellation] CancellationToken cancellationToken)
        {
            for (var failures = 0; ; failures++)
            {
                LiveEvent next;
                using (var stream = new LiveStream(connection, route))
                {
                    while ((next = await stream.NextAsync(cancellationToken)) is not LiveEvent.Reconnecting)
                    {
                        failures = 0;
                        yield return next;
                        if (next is LiveEvent.Settled && !followsCurrent)
                        {
                            yield break;
                        }
                    }
                }

                var error = ((LiveEvent.Reconnecting)next).Error;
                // A board whose rounds are made by hand has no current round between two of them.
                if (!error.IsRetryable && !(followsCurrent && error.Code == "round_not_found"))
                {
                    throw error;
                }

                yield return next;
                await connection.Transport.BackOffAsync(failures, error.RetryAfter, cancellationToken);
            }
        }

        public void Dispose() => response?.Dispose();

        /// <summary>A failure is given as Reconnecting, since C# cannot yield from a block that catches.</summary>
        private async Task<LiveEvent> NextAsync(CancellationToken cancellationToken)
        {
            cancellationToken.ThrowIfCancellationRequested();
            try
            {
                response ??= await connection.OpenAsync(route, null, null, cancellationToken);

                while (true)
                {
                    if (!parser.Events.TryDequeue(out var sent))
                    {
                        await ReadMoreAsync(response, cancellationToken);
                    }
                    else if (sent.Type == "top")
                    {
                        return new LiveEvent.Top(JsonParser.Read(sent.Data, Page.FromJson));
                    }
                    else if (sent.Type == "settled")
                    {
                        return new LiveEvent.Settled(JsonParser.Read(sent.Data, Page.FromJson));
                    }
                }
            }
            catch (LaurelException error)
            {
                return new LiveEvent.Reconnecting(error);
            }
        }

        private async Task ReadMoreAsync(ITransportResponse open, CancellationToken cancellationToken)
        {
            var count = await connection.Transport.WithinAsync(MaxSilence, limit => open.ReadAsync(buffer, limit), cancellationToken);
            if (count == 0)
            {
                throw new LaurelException("network", "The server ended the stream.");
            }
            parser.Add(buffer, count);
        }
    }
}
