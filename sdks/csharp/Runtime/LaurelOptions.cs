#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>How a <see cref="LaurelClient"/> signs in, retries and sends.</summary>
    public sealed class LaurelOptions
    {
        /// <summary>
        /// Gets a new player token from your login service. It is called before the first request, and
        /// again when Laurel refuses the token. Public boards need none. Never ship an API key in a game.
        /// </summary>
        public Func<CancellationToken, Task<string>>? GetToken { get; set; }

        /// <summary>How often a request that may yet succeed is sent again. The default is 6.</summary>
        public int Retries { get; set; } = 6;

        /// <summary>How long one attempt waits for an answer. The default is 30 s.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>What sends requests: by default UnityWebRequest in WebGL, and HttpClient elsewhere.</summary>
        public ITransport? Transport { get; set; }
    }
}
