#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;

namespace Laurel
{
    /// <summary>A request that was refused or got no answer. The message is for people.</summary>
    public sealed class LaurelException : Exception
    {
        internal LaurelException(string code, string message, Exception? cause = null)
            : base(message, cause) => Code = code;

        /// <summary>
        /// What to branch on: one of the API's codes, such as "round_not_found", or "network", "timeout",
        /// "token_unavailable" or "unexpected_answer". A later server may add codes.
        /// </summary>
        public string Code { get; }

        /// <summary>The HTTP status of a refusal, or else 0.</summary>
        public int Status { get; private set; }

        /// <summary>The first 20 faults of a bad request.</summary>
        public IReadOnlyList<FieldError> Errors { get; private set; } = Array.Empty<FieldError>();

        /// <summary>How long the server asked to be left alone.</summary>
        public TimeSpan RetryAfter { get; private set; }

        /// <summary>Whether some attempt got no answer or a 5xx, so that a write may count in spite of this.</summary>
        public bool MayHaveCounted { get; internal set; }

        /// <summary>Whether the same request may succeed later.</summary>
        public bool IsRetryable =>
            Code is "network" or "timeout" or "token_unavailable" or "round_not_open" || Status is 408 or 429 or >= 500;

        internal static LaurelException Refusal(int status, string body, string? retryAfter)
        {
            var problem = ProblemIn(body) ?? new Problem
            {
                Code = "unexpected_answer",
                Detail = $"The server answered with status {status}.",
            };
            return new LaurelException(problem.Code, problem.Detail)
            {
                Status = status,
                Errors = problem.Errors,
                RetryAfter = WaitIn(retryAfter),
            };
        }

        // A proxy may have answered with something other than a problem document.
        private static Problem? ProblemIn(string body)
        {
            try
            {
                var problem = JsonParser.Read(body, Problem.FromJson);
                return problem.Code.Length > 0 ? problem : null;
            }
            catch (LaurelException)
            {
                return null;
            }
        }

        private static TimeSpan WaitIn(string? header)
        {
            if (int.TryParse(header, NumberStyles.None, CultureInfo.InvariantCulture, out var seconds))
            {
                return TimeSpan.FromSeconds(seconds);
            }

            var now = DateTimeOffset.UtcNow;
            var isDate = DateTimeOffset.TryParse(header, CultureInfo.InvariantCulture, DateTimeStyles.AssumeUniversal, out var date);
            return isDate && date > now ? date - now : TimeSpan.Zero;
        }
    }
}
