$schema: "https://json-schema.org/draft/2020-12/schema"
description: A row of a table of files to fetch.
type: object
additionalProperties: false
required: [file, sha256, urls]
properties:
  file: { type: string, minLength: 1 }
  sha256: { pattern: "^([0-9a-fA-F]{64}( +|$))*$", title: is not a SHA-256 of 64 hexadecimal digits }
  urls: { type: string }
