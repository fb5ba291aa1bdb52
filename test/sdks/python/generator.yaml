# As in docs/api.md.
content_type_overrides: { application/x-ndjson: text/plain }
