#nullable enable
using System.Collections.Generic;

namespace Laurel
{
    /// <summary>The latest answers that came with an ETag, so that Laurel need not send them again.</summary>
    internal sealed class TaggedAnswers
    {
        private const int MaxAnswers = 16;

        /// <summary>The newest is last.</summary>
        private readonly List<Answer> answers = new();

        internal Answer? Find(string url)
        {
            lock (answers)
            {
                return answers.Find(answer => answer.Url == url);
            }
        }

        internal void Keep(Answer latest)
        {
            lock (answers)
            {
                answers.RemoveAll(answer => answer.Url == latest.Url);
                answers.Add(latest);
                if (answers.Count > MaxAnswers)
                {
                    answers.RemoveAt(0);
                }
            }
        }

        internal sealed class Answer
        {
            internal Answer(string url, string etag, string body) => (Url, ETag, Body) = (url, etag, body);

            internal string Url { get; }

            internal string ETag { get; }

            internal string Body { get; }
        }
    }
}
