#if UNITY_2021_3_OR_NEWER
#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Networking;

namespace Laurel
{
    /// <summary>
    /// Sends requests with UnityWebRequest, and waits by looking once a frame. It needs no thread or
    /// timer, which WebGL lacks. Use the client from the main thread only.
    /// </summary>
    public sealed class UnityTransport : ITransport
    {
        /// <inheritdoc/>
        public async Task<ITransportResponse> SendAsync(TransportRequest request, CancellationToken cancellationToken)
        {
            var response = new Response(request);
            try
            {
                await response.UntilMoreAsync(cancellationToken);
                return response;
            }
            catch
            {
                response.Dispose();
                throw;
            }
        }

        /// <inheritdoc/>
        public Task DelayAsync(TimeSpan delay, CancellationToken cancellationToken)
        {
            var endsAt = Time.realtimeSinceStartupAsDouble + delay.TotalSeconds;
            return UntilAsync(() => Time.realtimeSinceStartupAsDouble >= endsAt, cancellationToken);
        }

        private static async Task UntilAsync(Func<bool> isDone, CancellationToken cancellationToken)
        {
            // The token comes first, as a cancelled request may have been disposed of.
            while (!cancellationToken.IsCancellationRequested && !isDone())
            {
                await Task.Yield();
            }
            cancellationToken.ThrowIfCancellationRequested();
        }

        private sealed class Response : ITransportResponse
        {
            private readonly Queue<byte> received = new();
            private readonly UnityWebRequest sent;

            internal Response(TransportRequest request)
            {
                var upload = request.Body == null ? null : new UploadHandlerRaw(request.Body);
                sent = new UnityWebRequest(request.Url, request.Method, new Receiver(received), upload);
                foreach (var (name, value) in request.Headers)
                {
                    sent.SetRequestHeader(name, value);
                }
                sent.SendWebRequest();
            }

            public int Status => (int)sent.responseCode;

            public string? GetHeader(string name) => sent.GetResponseHeader(name);

            public async Task<int> ReadAsync(byte[] buffer, CancellationToken cancellationToken)
            {
                await UntilMoreAsync(cancellationToken);

                var count = Math.Min(buffer.Length, received.Count);
                for (var at = 0; at < count; at++)
                {
                    buffer[at] = received.Dequeue();
                }
                return count;
            }

            public void Dispose() => sent.Dispose();

            /// <summary>Waits for some of the body, or for its end.</summary>
            internal async Task UntilMoreAsync(CancellationToken cancellationToken)
            {
                await UntilAsync(() => received.Count > 0 || sent.isDone, cancellationToken);

                var isBroken = sent.result is UnityWebRequest.Result.ConnectionError or UnityWebRequest.Result.DataProcessingError;
                if (isBroken && received.Count == 0)
                {
                    throw new IOException(sent.error);
                }
            }
        }

        private sealed class Receiver : DownloadHandlerScript
        {
            private readonly Queue<byte> received;

            internal Receiver(Queue<byte> received)
                : base(new byte[Connection.BufferBytes]) => this.received = received;

            protected override bool ReceiveData(byte[] data, int dataLength)
            {
                for (var at = 0; at < dataLength; at++)
                {
                    received.Enqueue(data[at]);
                }
                return true;
            }
        }
    }
}
#endif
