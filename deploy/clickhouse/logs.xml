<!-- Keeps players' ids out of ClickHouse's logs, where an erasure cannot reach them.
     It belongs in /etc/clickhouse-server/config.d/. -->
<clickhouse>
  <logger>
    <!-- Lower levels print each request's URL and each query's conditions. -->
    <level>information</level>
    <!-- These print a failed query's error, which may quote its values. The client still gets it. -->
    <levels>
      <executeQuery>none</executeQuery>
      <DynamicQueryHandler>none</DynamicQueryHandler>
    </levels>
  </logger>
  <!-- A copy of the log, and the text of errors. Neither table expires. -->
  <text_log remove="remove"/>
  <error_log remove="remove"/>
</clickhouse>
