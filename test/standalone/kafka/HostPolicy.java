import java.util.Map;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.AlterConfigPolicy;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Refuses settings as a hosted Kafka does, for topics whose names start with "hosted". */
public class HostPolicy implements CreateTopicPolicy, AlterConfigPolicy {
  private static final int MAX_MESSAGE_BYTES = 1_000_000;

  public void validate(CreateTopicPolicy.RequestMetadata request) {
    check(request.topic(), request.configs());
  }

  public void validate(AlterConfigPolicy.RequestMetadata request) {
    check(request.resource().name(), request.configs());
  }

  private void check(String topic, Map<String, String> settings) {
    if (!topic.startsWith("hosted")) return;

    if (settings.get("unclean.leader.election.enable") != null) {
      throw new PolicyViolationException("Leader election is managed for you");
    }
    if (topic.startsWith("hosted_lz4") && settings.get("compression.type") != null) {
      throw new PolicyViolationException("Compression is managed for you");
    }
    String size = settings.get("max.message.bytes");
    if (size != null && Integer.parseInt(size) > MAX_MESSAGE_BYTES) {
      throw new PolicyViolationException("Messages are capped at " + MAX_MESSAGE_BYTES + " bytes");
    }
  }

  public void configure(Map<String, ?> settings) {}

  public void close() {}
}
