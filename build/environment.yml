# The Python that releases are built with, on every system.
name: crapette
channels: [conda-forge]
dependencies:
  - python=3.14
  # Older ones can damage a database as they reset its write-ahead log.
  - libsqlite>=3.51.3
