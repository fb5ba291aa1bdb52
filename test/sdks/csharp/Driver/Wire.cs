using System.Text.Json;
using System.Text.Json.Serialization;

namespace Laurel.Tests;

internal sealed record Options(string Url, string[] Keys, int Retries, [property: JsonPropertyName("timeoutMs")] int TimeoutMs);

internal sealed record Command(
    string Op,
    string BoardId,
    string RoundId,
    string UserId,
    string[] UserIds,
    PostedScore[] Scores,
    string? After,
    string[]? Segment,
    string Attribute,
    int? CancelAfterMs);

/// <summary>Commands and outcomes go through System.Text.Json, so the SDK's own JSON is not its own judge.</summary>
internal static class Wire
{
    private static readonly JsonSerializerOptions Style = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        Converters = { new ValueConverter() },
    };

    public static T Parse<T>(string json) => JsonSerializer.Deserialize<T>(json, Style)!;

    public static string Format(object value) => JsonSerializer.Serialize(value, Style);

    private sealed class ValueConverter : JsonConverter<JsonValue>
    {
        public override JsonValue Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options) =>
            reader.TokenType switch
            {
                JsonTokenType.String => reader.GetString(),
                JsonTokenType.Number => reader.GetDouble(),
                _ => reader.GetBoolean(),
            };

        public override void Write(Utf8JsonWriter writer, JsonValue value, JsonSerializerOptions options) =>
            writer.WriteRawValue(value.ToJson());
    }
}
