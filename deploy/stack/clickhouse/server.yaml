# For an installed clickhouse. The folder, address and ports are given as flags.
logger:
  console: true
  level: warning
mlock_executable: false
profiles:
  default: {}
quotas:
  default: {}
users:
  default:
    password: ""
    profile: default
    quota: default
    networks:
      ip: 127.0.0.1
