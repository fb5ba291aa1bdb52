#nullable enable
using System;
using System.Threading;
using System.Threading.Tasks;

namespace Laurel
{
    /// <summary>Every wait goes through the transport, since .NET's own timers never fire in WebGL.</summary>
    internal static class Waiting
    {
        private const double FirstBackoffMs = 250;
        private const double MaxBackoffMs = 10_000;
        private static readonly Random Jitter = new(Guid.NewGuid().GetHashCode());

        /// <summary>Never less than the server asked for, and spread out so that players do not return together.</summary>
        internal static Task BackOffAsync(
            this ITransport transport, int failures, TimeSpan retryAfter, CancellationToken cancellationToken)
        {
            var ceilingMs = Math.Min(MaxBackoffMs, FirstBackoffMs * Math.Pow(2, failures));
            double share;
            lock (Jitter)
            {
                share = 0.5 + Jitter.NextDouble() / 2;
            }
            return transport.DelayAsync(retryAfter + TimeSpan.FromMilliseconds(ceilingMs * share), cancellationToken);
        }

        /// <summary>Runs work with a time limit. Whatever it throws becomes a failure with that code.</summary>
        internal static async Task<T> WithinAsync<T>(
            this ITransport transport,
            TimeSpan limit,
            Func<CancellationToken, Task<T>> work,
            CancellationToken cancellationToken,
            string code = "network")
        {
            cancellationToken.ThrowIfCancellationRequested();
            using var working = new CancellationTokenSource();
            using var timing = CancellationTokenSource.CreateLinkedTokenSource(cancellationToken);

            try
            {
                var task = work(working.Token);
                if (task.IsCompleted || await Task.WhenAny(task, transport.DelayAsync(limit, timing.Token)) == task)
                {
                    return await task;
                }
            }
            catch (Exception cause) when (cause is not LaurelException)
            {
                cancellationToken.ThrowIfCancellationRequested();
                throw new LaurelException(code, cause.Message, cause);
            }
            finally
            {
                timing.Cancel();
            }

            working.Cancel();
            cancellationToken.ThrowIfCancellationRequested();
            throw new LaurelException("timeout", $"There was no answer in {limit.TotalSeconds} s.");
        }
    }
}
