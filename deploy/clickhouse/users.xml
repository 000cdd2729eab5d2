<!-- ClickHouse users for fdegym. Put this in users.d, and set the three passwords in the server's
     environment. None of the users can change or delete an event. -->
<clickhouse>
  <profiles>
    <fdegym_reader>
      <readonly>1</readonly>
      <max_execution_time>300</max_execution_time>
      <constraints>
        <!-- Grafana's driver sends its timeout as this setting. -->
        <max_execution_time><changeable_in_readonly/><min>1</min><max>3600</max></max_execution_time>
      </constraints>
    </fdegym_reader>
  </profiles>
  <users>
    <!-- The recorders. They also make the tables, and so must be the first to run a new version. -->
    <recorder>
      <password from_env="CLICKHOUSE_RECORDER_PASSWORD"/>
      <profile>default</profile>
      <grants>
        <query>GRANT SELECT, INSERT, CREATE DATABASE, CREATE TABLE, CREATE VIEW ON fdegym.*</query>
        <query>GRANT TABLE ENGINE ON ReplacingMergeTree, TABLE ENGINE ON ReplicatedReplacingMergeTree, TABLE ENGINE ON MergeTree</query>
      </grants>
    </recorder>
    <!-- People's commands and the dashboard, which append annotations and imports. -->
    <client>
      <password from_env="CLICKHOUSE_CLIENT_PASSWORD"/>
      <profile>default</profile>
      <grants>
        <query>GRANT SELECT, INSERT ON fdegym.*</query>
      </grants>
    </client>
    <!-- Grafana, notebooks, and whoever only scores and queries. -->
    <reader>
      <password from_env="CLICKHOUSE_READER_PASSWORD"/>
      <profile>fdegym_reader</profile>
      <grants>
        <query>GRANT SELECT ON fdegym.*</query>
      </grants>
    </reader>
  </users>
</clickhouse>
