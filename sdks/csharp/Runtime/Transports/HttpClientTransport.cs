#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>Sends requests with HttpClient, which works everywhere but in WebGL.</summary>
    public sealed class HttpClientTransport : ITransport
    {
        private static readonly HttpClient SharedClient =
            new(new HttpClientHandler { AutomaticDecompression = DecompressionMethods.GZip })
            {
                Timeout = Timeout.InfiniteTimeSpan,
            };

        private readonly HttpClient client;

        /// <summary>Uses your HttpClient, or else one that all transports share.</summary>
        public HttpClientTransport(HttpClient? client = null) => this.client = client ?? SharedClient;

        /// <inheritdoc/>
        public async Task<ITransportResponse> SendAsync(TransportRequest request, CancellationToken cancellationToken)
        {
#if UNITY_2021_3_OR_NEWER
            // Unity allows two connections to a host, so two live streams would stop every other call.
            ServicePointManager.FindServicePoint(new Uri(request.Url)).ConnectionLimit = int.MaxValue;
#endif
            using var message = new HttpRequestMessage(new HttpMethod(request.Method), request.Url)
            {
                Content = request.Body == null ? null : new ByteArrayContent(request.Body),
            };
            foreach (var (name, value) in request.Headers)
            {
                if (!message.Headers.TryAddWithoutValidation(name, value))
                {
                    message.Content?.Headers.TryAddWithoutValidation(name, value);
                }
            }

            var response = await client.SendAsync(message, HttpCompletionOption.ResponseHeadersRead, cancellationToken);
            return new Response(response);
        }

        /// <inheritdoc/>
        public Task DelayAsync(TimeSpan delay, CancellationToken cancellationToken) => Task.Delay(delay, cancellationToken);

        private sealed class Response : ITransportResponse
        {
            private readonly HttpResponseMessage message;
            private Stream? body;

            internal Response(HttpResponseMessage message) => this.message = message;

            public int Status => (int)message.StatusCode;

            public string? GetHeader(string name) =>
                message.Headers.TryGetValues(name, out var values) ? string.Join(", ", values) : null;

            public async Task<int> ReadAsync(byte[] buffer, CancellationToken cancellationToken)
            {
                body ??= await message.Content.ReadAsStreamAsync();
                return await body.ReadAsync(buffer.AsMemory(), cancellationToken);
            }

            public void Dispose() => message.Dispose();
        }
    }
}
