#nullable enable

using System;

namespace Surefoot
{
    /// <summary>
    /// A call that the library refused, and so one that changed nothing. The message names the cause.
    /// </summary>
    public sealed class SurefootException : Exception
    {
        internal SurefootException(Status status, string message) : base(message) => Status = status;

        /// <summary>The class of the failure.</summary>
        public Status Status { get; }
    }
}
