#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>
    /// Sends requests, with their tokens, ETags and retries. No await here uses ConfigureAwait(false):
    /// WebGL has no other thread to go on in, and a game's callbacks belong on its main thread.
    /// </summary>
    internal sealed class Connection
    {
        internal const int MaxAnswerBytes = 8 * 1024 * 1024;
        internal const int BufferBytes = 8 * 1024;

        /// <summary>A longer wait is the caller's to decide on: they get the error, with its RetryAfter.</summary>
        private static readonly TimeSpan MaxRetryAfter = TimeSpan.FromMinutes(1);

        private readonly string baseUrl;
        private readonly int retries;
        private readonly TimeSpan timeout;
        private readonly TokenSource? tokens;
        private readonly TaggedAnswers tagged = new();

        internal Connection(string baseUrl, LaurelOptions options)
        {
            (this.baseUrl, retries, timeout) = (baseUrl, options.Retries, options.Timeout);
#if UNITY_WEBGL && !UNITY_EDITOR
            Transport = options.Transport ?? new UnityTransport();
#else
            Transport = options.Transport ?? new HttpClientTransport();
#endif
            tokens = options.GetToken == null ? null : new TokenSource(options.GetToken, Transport, timeout);
        }

        internal ITransport Transport { get; }

        internal Task<T> GetAsync<T>(Route route, Func<JsonValue, T> read, CancellationToken cancellationToken) =>
            RetryAsync(route, null, read, cancellationToken);

        internal Task<T> PostAsync<T>(
            Route route, Dictionary<string, JsonValue> body, Func<JsonValue, T> read, CancellationToken cancellationToken) =>
            RetryAsync(route, Encoding.UTF8.GetBytes(JsonValue.From(body).ToJson()), read, cancellationToken);

        /// <summary>Gives a response whose body is still to be read, or throws the refusal.</summary>
        internal async Task<ITransportResponse> OpenAsync(
            Route route, byte[]? body, string? etag, CancellationToken cancellationToken)
        {
            for (var isRenewed = false; ; isRenewed = true)
            {
                var token = tokens == null ? null : await tokens.GetAsync(cancellationToken);
                var request = new TransportRequest(baseUrl + route, body, token, etag);
                var response = await Transport.WithinAsync(timeout, limit => Transport.SendAsync(request, limit), cancellationToken);
                if (response.Status is >= 200 and < 300 || (response.Status == 304 && etag != null))
                {
                    return response;
                }

                var refusal = await ReadRefusalAsync(response, cancellationToken);
                if (refusal.Status != 401 || token == null)
                {
                    throw refusal;
                }

                tokens!.Discard(token);
                if (isRenewed)
                {
                    throw refusal;
                }
            }
        }

        private async Task<T> RetryAsync<T>(
            Route route, byte[]? body, Func<JsonValue, T> read, CancellationToken cancellationToken)
        {
            var mayHaveCounted = false;
            for (var failures = 0; ; failures++)
            {
                try
                {
                    return await AttemptAsync(route, body, read, cancellationToken);
                }
                catch (LaurelException error)
                {
                    mayHaveCounted |= error.Code is "network" or "timeout" || error.Status >= 500;
                    error.MayHaveCounted = mayHaveCounted;
                    if (!error.IsRetryable || failures >= retries || error.RetryAfter > MaxRetryAfter)
                    {
                        throw;
                    }
                    await Transport.BackOffAsync(failures, error.RetryAfter, cancellationToken);
                }
            }
        }

        private async Task<T> AttemptAsync<T>(
            Route route, byte[]? body, Func<JsonValue, T> read, CancellationToken cancellationToken)
        {
            var url = route.ToString();
            var known = body == null ? tagged.Find(url) : null;

            using var response = await OpenAsync(route, body, known?.ETag, cancellationToken);
            if (known != null && response.Status == 304)
            {
                return JsonParser.Read(known.Body, read);
            }

            var text = await ReadTextAsync(response, cancellationToken);
            // Before it is kept, or each 304 would bring a broken answer back.
            var answer = JsonParser.Read(text, read);
            if (body == null && response.GetHeader("ETag") is { } etag)
            {
                tagged.Keep(new TaggedAnswers.Answer(url, etag, text));
            }
            return answer;
        }

        private async Task<LaurelException> ReadRefusalAsync(ITransportResponse response, CancellationToken cancellationToken)
        {
            using (response)
            {
                var text = await ReadTextAsync(response, cancellationToken);
                return LaurelException.Refusal(response.Status, text, response.GetHeader("Retry-After"));
            }
        }

        private Task<string> ReadTextAsync(ITransportResponse response, CancellationToken cancellationToken) =>
            Transport.WithinAsync(timeout, limit => ReadToEndAsync(response, limit), cancellationToken);

        private static async Task<string> ReadToEndAsync(ITransportResponse response, CancellationToken cancellationToken)
        {
            using var bytes = new MemoryStream();
            var buffer = new byte[BufferBytes];

            for (int count; (count = await response.ReadAsync(buffer, cancellationToken)) > 0;)
            {
                bytes.Write(buffer, 0, count);
                if (bytes.Length > MaxAnswerBytes)
                {
                    throw new LaurelException("unexpected_answer", "The answer is too large to be Laurel's.");
                }
            }
            return Encoding.UTF8.GetString(bytes.GetBuffer(), 0, (int)bytes.Length);
        }
    }
}
