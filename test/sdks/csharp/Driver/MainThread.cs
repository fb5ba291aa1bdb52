using System.Collections.Concurrent;

namespace Laurel.Tests;

/// <summary>Brings every await back to one thread, as Unity and Godot do.</summary>
internal sealed class MainThread : SynchronizationContext
{
    private static readonly BlockingCollection<Action> Work = [];
    private static int threadId;

    public static void Run(Func<Task> main)
    {
        threadId = Environment.CurrentManagedThreadId;
        SetSynchronizationContext(new MainThread());

        var running = main();
        running.ContinueWith(_ => Work.Add(() => { }), TaskScheduler.Default);
        while (!running.IsCompleted)
        {
            Work.Take()();
        }
        running.GetAwaiter().GetResult();
    }

    /// <summary>Ends the driver, so that no catch can hide it.</summary>
    public static void Require()
    {
        if (Environment.CurrentManagedThreadId != threadId)
        {
            Environment.FailFast("The SDK left the main thread.");
        }
    }

    public override void Post(SendOrPostCallback d, object? state) => Work.Add(() => d(state));
}

/// <summary>A game's own transport, which may be called on the main thread only.</summary>
internal sealed class MainThreadTransport : ITransport
{
    private readonly HttpClientTransport inner = new();

    public Task<ITransportResponse> SendAsync(TransportRequest request, CancellationToken cancellationToken)
    {
        MainThread.Require();
        return inner.SendAsync(request, cancellationToken);
    }

    public Task DelayAsync(TimeSpan delay, CancellationToken cancellationToken)
    {
        MainThread.Require();
        return inner.DelayAsync(delay, cancellationToken);
    }
}
