// The C# SDK's driver. See ../../drivers.ts.
using System.Globalization;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text;
using Laurel;
using Laurel.Tests;

// A player's language must not reach the wire.
var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
culture.NumberFormat.NumberDecimalSeparator = ",";
culture.NumberFormat.NumberGroupSeparator = ".";
culture.NumberFormat.NegativeSign = "\u2212";
culture.DateTimeFormat.TimeSeparator = ".";
CultureInfo.CurrentCulture = CultureInfo.DefaultThreadCurrentCulture = culture;

var options = Wire.Parse<Options>(args[0]);
var tokensGiven = 0;
var laurel = new LaurelClient(options.Url, new LaurelOptions
{
    GetToken = NextTokenAsync,
    Retries = options.Retries,
    Timeout = TimeSpan.FromMilliseconds(options.TimeoutMs),
    Transport = new MainThreadTransport(),
});

using var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
MainThread.Run(async () =>
{
    while (await input.ReadLineAsync() is { } line)
    {
        Console.WriteLine(Wire.Format(await OutcomeAsync(Wire.Parse<Command>(line))));
    }
});

async Task<string> NextTokenAsync(CancellationToken cancellationToken)
{
    MainThread.Require();
    var token = options.Keys[Math.Min(tokensGiven++, options.Keys.Length - 1)];
    await Task.Delay(50, cancellationToken);
    return token.Length > 0 ? token : throw new IOException("The login service is down.");
}

async Task<object> OutcomeAsync(Command command)
{
    using var cancellation = new CancellationTokenSource(command.CancelAfterMs ?? Timeout.Infinite);
    try
    {
        return new { Value = await RunAsync(command, cancellation.Token) };
    }
    catch (OperationCanceledException) when (cancellation.IsCancellationRequested)
    {
        return new { Error = new { Code = "cancelled" } };
    }
    catch (LaurelException error)
    {
        return new { Error = new { error.Code, error.Status, error.Errors, error.MayHaveCounted } };
    }
}

async Task<object> RunAsync(Command command, CancellationToken stop)
{
    var board = laurel.Leaderboard(command.BoardId, command.RoundId);
    board = command.After is { } receipt ? board.After(receipt) : board;
    board = command.Segment is [var attribute, var value] ? board.InSegment(attribute, value) : board;

    return command.Op switch
    {
        "post" => await laurel.PostScoresAsync(command.BoardId, command.RoundId, command.Scores, stop),
        "round" => await board.GetRoundAsync(stop),
        "top" => await board.GetTopAsync(100, stop),
        "entries" => await EntriesAsync(board, stop),
        "player" => await board.GetPlayerAsync(command.UserId, stop),
        "players-at-once" => await Task.WhenAll(command.UserIds.Select(id => board.GetPlayerAsync(id, stop))),
        "around" => await board.GetAroundAsync(command.UserId, 1, stop),
        "lookup" => await board.LookUpAsync(command.UserIds, stop),
        "segments" => await board.GetSegmentsAsync(command.Attribute, cancellationToken: stop),
        "members" => await board.GetMembersAsync(command.UserId, cancellationToken: stop),
        "cohort" => await board.GetCohortAsync(command.UserId, stop),
        "history" => await laurel.GetHistoryAsync(command.UserId, command.BoardId, cancellationToken: stop),
        "follow" => await FollowAsync(board, stop),
        "references" => References(),
        _ => throw new ArgumentException($"Unknown op {command.Op}"),
    };
}

static async Task<List<Entry>> EntriesAsync(Leaderboard board, CancellationToken stop)
{
    var entries = new List<Entry>();
    string? cursor = null;
    do
    {
        var page = await board.GetEntriesAsync(1000, cursor, stop);
        entries.AddRange(page.Items);
        cursor = page.NextCursor;
    }
    while (cursor != null);
    return entries;
}

static async Task<List<object>> FollowAsync(Leaderboard board, CancellationToken stop)
{
    var events = new List<object>();
    await foreach (var update in board.FollowAsync(100, stop))
    {
        MainThread.Require();
        events.Add(update switch
        {
            LiveEvent.Top top => new { Type = "top", top.Page },
            LiveEvent.Settled settled => new { Type = "settled", Round = settled },
            _ => new { Type = "reconnecting" },
        });
    }
    return events;
}

// Each member of another library that the SDK's code names, as "Namespace.Type.Member".
static List<string> References()
{
    using var library = new PEReader(File.OpenRead(typeof(LaurelClient).Assembly.Location));
    var metadata = library.GetMetadataReader();

    return metadata.MemberReferences.Select(metadata.GetMemberReference).Select(member =>
    {
        var name = metadata.GetString(member.Name);
        if (member.Parent.Kind != HandleKind.TypeReference)
        {
            return $"(generic).{name}";
        }

        var type = metadata.GetTypeReference((TypeReferenceHandle)member.Parent);
        return $"{metadata.GetString(type.Namespace)}.{metadata.GetString(type.Name)}.{name}";
    }).ToList();
}
