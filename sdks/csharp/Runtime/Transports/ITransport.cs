#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>All that the client needs of its platform: HTTP, and a way to wait.</summary>
    public interface ITransport
    {
        /// <summary>Completes once the status and headers are in, whatever the status. Throws if there is no answer.</summary>
        Task<ITransportResponse> SendAsync(TransportRequest request, CancellationToken cancellationToken);

        /// <summary>Waits in real time, also while the game is paused.</summary>
        Task DelayAsync(TimeSpan delay, CancellationToken cancellationToken);
    }

    /// <summary>An answer whose body may still be arriving. Disposing of it ends the request.</summary>
    public interface ITransportResponse : IDisposable
    {
        /// <summary>The HTTP status.</summary>
        int Status { get; }

        /// <summary>A header's value, or null. The case of the name must not matter.</summary>
        string? GetHeader(string name);

        /// <summary>Waits for more of the decompressed body. Gives how many bytes it read, or 0 at the end.</summary>
        Task<int> ReadAsync(byte[] buffer, CancellationToken cancellationToken);
    }

    /// <summary>What a transport is asked to send.</summary>
    public sealed class TransportRequest
    {
        internal TransportRequest(string url, byte[]? body, string? token, string? etag)
        {
            var headers = new Dictionary<string, string>();
            if (body != null)
            {
                headers["Content-Type"] = "application/json";
            }
            if (token != null)
            {
                headers["Authorization"] = $"Bearer {token}";
            }
            if (etag != null)
            {
                headers["If-None-Match"] = etag;
            }
            (Url, Body, Headers) = (url, body, headers);
        }

        /// <summary>"GET" or "POST".</summary>
        public string Method => Body == null ? "GET" : "POST";

        /// <summary>The whole URL, already escaped.</summary>
        public string Url { get; }

        /// <summary>The headers to send.</summary>
        public IReadOnlyDictionary<string, string> Headers { get; }

        /// <summary>The body to send, or null.</summary>
        public byte[]? Body { get; }
    }
}
