apiVersion: 1
datasources:
  - name: fdegym
    type: grafana-clickhouse-datasource
    jsonData: {host: clickhouse, port: 9000, protocol: native, username: reader, defaultDatabase: fdegym}
    secureJsonData:
      password: $CLICKHOUSE_READER_PASSWORD
