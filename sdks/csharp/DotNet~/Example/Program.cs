// Shows a player their cohort in a league. Set LAUREL_URL, and LAUREL_PLAYER_TOKEN unless the board
// is public. Then: dotnet run --project DotNet~/Example -- [BOARD [PLAYER]]
using Laurel;

var boardId = args.ElementAtOrDefault(0) ?? "weekly-league";
var userId = args.ElementAtOrDefault(1) ?? "player-1";
var url = Environment.GetEnvironmentVariable("LAUREL_URL");
var token = Environment.GetEnvironmentVariable("LAUREL_PLAYER_TOKEN");

if (string.IsNullOrEmpty(url))
{
    Console.Error.WriteLine("Set LAUREL_URL.");
    return 1;
}

var laurel = new LaurelClient(url, new LaurelOptions
{
    // A game asks its login service here.
    GetToken = string.IsNullOrEmpty(token) ? null : _ => Task.FromResult(token),
});

CohortPage cohort;
try
{
    cohort = await laurel.Leaderboard(boardId).GetCohortAsync(userId);
}
catch (LaurelException error)
{
    Console.Error.WriteLine($"{error.Code}: {error.Message}");
    return 1;
}

if (cohort.CohortId == null)
{
    Console.WriteLine($"{userId} has no cohort in {cohort.RoundId} yet.");
    return 0;
}

Console.WriteLine($"{cohort.RoundId}, {cohort.Division} division, cohort {cohort.CohortId}");
foreach (var entry in cohort.Items)
{
    var name = entry.Profile?.Nickname ?? entry.UserId;
    var marker = entry.UserId == userId ? ">" : " ";
    Console.WriteLine($"{marker}{entry.Rank,3}. {name,-12} {entry.Score,6}  {entry.Outcome}");
}
return 0;
