#nullable enable
using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>Keeps a token until it is refused. Requests that need one at the same time share one callback.</summary>
    internal sealed class TokenSource
    {
        private readonly Func<CancellationToken, Task<string>> getToken;
        private readonly ITransport transport;
        private readonly TimeSpan timeout;
        private readonly object gate = new();
        private Task<string>? latest;

        internal TokenSource(Func<CancellationToken, Task<string>> getToken, ITransport transport, TimeSpan timeout) =>
            (this.getToken, this.transport, this.timeout) = (getToken, transport, timeout);

        internal Task<string> GetAsync(CancellationToken cancellationToken)
        {
            Task<string> token;
            lock (gate)
            {
                if (latest == null || latest.IsFaulted || latest.IsCanceled)
                {
                    latest = FetchAsync();
                }
                token = latest;
            }
            return transport.WithinAsync(timeout, _ => token, cancellationToken);
        }

        /// <summary>Does nothing if another request has already replaced that token.</summary>
        internal void Discard(string token)
        {
            lock (gate)
            {
                if (latest is { IsCompletedSuccessfully: true } && latest.Result == token)
                {
                    latest = null;
                }
            }
        }

        // No one caller may cancel this, as others can be waiting for it.
        private async Task<string> FetchAsync()
        {
            var token = await transport.WithinAsync(timeout, getToken, CancellationToken.None, "token_unavailable");
            token = token?.Trim() ?? "";

            // A transport would refuse the header with an error that quotes the token.
            return token.Length > 0 && token.All(character => character is >= ' ' and <= '~')
                ? token
                : throw new LaurelException("unauthorized", "GetToken gave something that cannot be a token.");
        }
    }
}
