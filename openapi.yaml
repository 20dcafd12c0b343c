security:
- {}
- key: []
paths:
  /v1/analyses/subgroups:
    post:
      tags:
      - analyses
      operationId: submit_subgroups
      summary: Is this lot one population, and if not, which limits on its readings split it?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: positive
        description: 'A class of the label, such as `fail`: finds the subgroups richest in it.'
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: groups
        description: Force this many groups, whatever the verdict.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 50
        required: false
      - in: query
        name: min_group_size
        description: The fewest parts in a group or a concept. By default 10, or 2% of the lot if that is more.
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
        required: false
      - in: query
        name: sample
        description: 'The destructive-test sample of each group: a `size`, or a `defect_share` to rule out at a `confidence`.
          By default 10% at 90%, which takes 22 parts. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: The most cuts in the support set, which the concepts are made of.
        schema:
          type: integer
          default: 8
          minimum: 1
          maximum: 32
        required: false
      - in: query
        name: max_concepts
        description: The most concepts that are scored.
        schema:
          type: integer
          default: 20000
          minimum: 1
          maximum: 1000000
        required: false
      - in: query
        name: top_k
        description: How many of the best concepts are listed.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/SubgroupsOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubgroupsJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SubgroupsJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/apply:
    post:
      tags:
      - analyses
      operationId: submit_apply
      summary: Which group or class does each new part belong to, by a stored model?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: model
        description: The id of a `subgroups` or `classifier` job, or the model that it exports. As JSON text.
        schema:
          type: string
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/ApplyOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ApplyJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ApplyJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/binarize:
    post:
      tags:
      - analyses
      operationId: submit_binarize
      summary: Which cuts turn the readings into yes-or-no attributes, and which few tell the classes apart?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: method
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/BinarizeOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BinarizeJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BinarizeJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/concepts:
    post:
      tags:
      - analyses
      operationId: submit_concepts
      summary: Which groups of rows share which attributes?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: min_support
        description: The fewest rows of a concept (default 1). 0 adds the bottom.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: min_share
        description: The same as a share of the rows.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: count_only
        description: Count the concepts, and list none.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: max_concepts
        description: Stop a list at this length.
        schema:
          type: integer
          default: 10000000
          minimum: 1
          maximum: 1000000000
        required: false
      - in: query
        name: measures
        description: Scores to list. A threshold or `rank_by` adds its own.
        schema:
          type: array
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        required: false
        explode: true
        style: form
      - in: query
        name: positive
        description: The class that `quality` looks for. The default is each concept's majority.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: min_stability
        description: Keep the concepts with at least this stability.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: min_separation
        description: Keep the concepts with at least this separation.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: min_uniformity
        description: Keep the concepts with at least this uniformity.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: min_bond
        description: Keep the concepts with at least this bond.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: min_silhouette
        description: Keep the concepts with at least this silhouette.
        schema:
          type:
          - number
          - 'null'
          minimum: -1
          maximum: 1
        required: false
      - in: query
        name: max_scatter
        description: Keep the concepts with at most this scatter.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: min_homogeneity
        description: Keep the concepts with at least this homogeneity.
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: min_quality
        description: Keep the concepts with at least this quality.
        schema:
          type:
          - number
          - 'null'
          minimum: -1
          maximum: 1
        required: false
      - in: query
        name: top_k
        description: List only this many, the best first.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
        required: false
      - in: query
        name: rank_by
        description: What is best for `top_k` and the pictures. The default is `support`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support
          - stability
          - separation
          - uniformity
          - bond
          - silhouette
          - scatter
          - homogeneity
          - quality
          - null
        required: false
      - in: query
        name: extents
        description: List each concept's rows.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: lattice
        description: Add the list `edges` and the picture `lattice.svg`.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/ConceptsOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConceptsJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConceptsJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/score:
    post:
      tags:
      - analyses
      operationId: submit_score
      summary: How good are these intents or rules, by the eight measures?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: intents
        description: Lists of attribute names, such as `17`, `colour=red` or `T4>=2.925`. A cut may be your own. As JSON text.
        schema:
          type: string
      - in: query
        name: rules
        description: Rules, each a list of alternatives, each a list of conditions. As JSON text.
        schema:
          type: string
      - in: query
        name: measures
        description: The default is all that the data allows.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        required: false
        explode: true
        style: form
      - in: query
        name: positive
        description: The class that `quality` looks for. The default is each concept's majority.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: extents
        description: List each concept's rows.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/ScoreOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScoreJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScoreJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/cover:
    post:
      tags:
      - analyses
      operationId: submit_cover
      summary: Which few concepts between them explain all of the data, or a given share of it?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: method
        description: '`best` searches and proves a bound. The others are published greedy methods.'
        schema:
          type: string
          default: best
          enum:
          - best
          - concise
          - grecond
          - greess
        required: false
      - in: query
        name: coverage
        description: The share of the context's ones to cover.
        schema:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1
        required: false
      - in: query
        name: effort
        description: 'For `best`: multiplies the work that the search may do.'
        schema:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
        required: false
      - in: query
        name: extents
        description: List the rows of each concept.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/CoverOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CoverJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CoverJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/mdl:
    post:
      tags:
      - analyses
      operationId: submit_mdl
      summary: Which few patterns describe the data in the fewest bits?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: method
        description: '`slim` joins itemsets that are used together. `krimp` tries concept intents.'
        schema:
          type: string
          default: slim
          enum:
          - slim
          - krimp
        required: false
      - in: query
        name: order
        description: 'For `krimp`, the order of the candidates: `standard` (the default: by support, then length), `area`,
          `length` (then frequency, as in the paper), or a measure, best first.'
        schema:
          type:
          - string
          - 'null'
          enum:
          - standard
          - area
          - length
          - stability
          - separation
          - uniformity
          - bond
          - silhouette
          - scatter
          - homogeneity
          - quality
          - null
        required: false
      - in: query
        name: min_support
        description: 'For `krimp`: the fewest rows of a candidate (default 1).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: max_concepts
        description: 'For `krimp`: the most candidates (default 500,000 × `effort`). Beyond it, `min_support` is raised.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000000
        required: false
      - in: query
        name: effort
        description: Scales the work of the search.
        schema:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/MdlOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MdlJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MdlJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/classifier:
    post:
      tags:
      - analyses
      operationId: submit_classifier
      summary: Can the tests tell a part's class, and by which patterns?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. `cuts`, `bins` and `max_cuts` each imply their method. The default is a support
          set together with the cuts that tell most about the class.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: method
        description: '`mdl` keeps a code table for each class, `concepts` lets concepts vote, `rules` finds a shortest rule
          for each part, and `tree` a shallow decision tree.'
        schema:
          type: string
          default: mdl
          enum:
          - mdl
          - concepts
          - rules
          - tree
        required: false
      - in: query
        name: folds
        description: Folds of the stratified cross-validation.
        schema:
          type: integer
          default: 10
          minimum: 2
          maximum: 100
        required: false
      - in: query
        name: candidates
        description: 'For `mdl`: build each code table from its class''s shortest `rules`, or by `slim`. The default starts
          with rules, and goes on with Slim where that clearly errs less.'
        schema:
          type:
          - string
          - 'null'
          enum:
          - rules
          - slim
          - null
        required: false
      - in: query
        name: selection
        description: 'For `concepts`: `all` of them vote (the default), or only those that `mdl` selects.'
        schema:
          type:
          - string
          - 'null'
          enum:
          - all
          - mdl
          - null
        required: false
      - in: query
        name: min_support
        description: 'For `concepts`: the fewest rows of a concept (default 1).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: min_precision
        description: 'For `concepts`: the least share of a concept''s rows that are of its class. With 0 every concept votes,
          as in the paper. The default is the lowest of a few thresholds that does about best on the training parts.'
        schema:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: max_concepts
        description: 'For `concepts`: the most concepts mined (default 10,000). Beyond it, `min_support` is raised.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 500000
        required: false
      - in: query
        name: voting
        description: 'For `concepts` and `rules`: the class with most votes (`majority`, the default), the class that all
          the votes are for (`unanimity`), or the first class with any vote (`priority`).'
        schema:
          type:
          - string
          - 'null'
          enum:
          - majority
          - unanimity
          - priority
          - null
        required: false
      - in: query
        name: priority
        description: 'For `priority` voting: the classes that come first. The others follow, the rarest first.'
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: max_depth
        description: 'For `tree`: the most questions on a path.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: effort
        description: Scales the work of each search.
        schema:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/ClassifierOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassifierJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClassifierJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/clones:
    post:
      tags:
      - analyses
      operationId: submit_clones
      summary: Which attributes can stand in for one another, and what keeps near clones apart?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: min_degree
        description: List the pairs of at least this degree. 0 lists every pair above 0.
        schema:
          type: number
          default: 0.5
          minimum: 0
          maximum: 1
        required: false
      - in: query
        name: originality
        description: Also find the attributes that keep each listed pair from being clones.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: pair
        description: Two attributes to examine, with their originality factors, whatever their degree.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/ClonesOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClonesJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ClonesJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/cobweb:
    post:
      tags:
      - analyses
      operationId: submit_cobweb
      summary: Which tree of probabilistic concepts describes the parts?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: bins
        description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        schema:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
        required: false
      - in: query
        name: cuts
        description: 'For `given`: the cuts, each a `column` and a `value`. As JSON text.'
        schema:
          type: string
      - in: query
        name: max_cuts
        description: 'For `support_set`: stop after this many cuts.'
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: scaling
        description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a label,
          else `support_set`.
        schema:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
        required: false
      - in: query
        name: orders
        description: Random orders of the parts to try; the tree with the best top level is kept. The default is 16, and fewer
          on large data.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: max_nodes
        description: 'Concepts to report: the root, the top level, and then the largest.'
        schema:
          type: integer
          default: 40
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: positive
        description: The class that `quality` is for. The default is each concept's majority.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/CobwebOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CobwebJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CobwebJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/analyses/tendency:
    post:
      tags:
      - analyses
      operationId: submit_tendency
      summary: Do the parts fall into separate groups, and into how many?
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      - name: Idempotency-Key
        in: header
        description: A repeat of the request gets the first job. A different request with this key gets a 422.
        schema:
          type: string
      - in: query
        name: seed
        description: Seeds every random choice.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: time_limit
        description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        schema:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
        required: false
      - in: query
        name: method
        description: '`vat` draws the distances, and `ivat` the longest step on the way between parts.'
        schema:
          type: string
          default: ivat
          enum:
          - ivat
          - vat
        required: false
      - in: query
        name: max_parts
        description: A larger lot is shown by a sample of this many parts.
        schema:
          type: integer
          default: 2000
          minimum: 2
          maximum: 5000
        required: false
      - in: query
        name: webhook
        description: A URL that gets a signed POST when the job ends.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: metadata
        description: Your own JSON object of up to 16 KiB, kept with the job. As JSON text.
        schema:
          type: string
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
                webhook:
                  type: string
                metadata:
                  type: string
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/TendencyOptions'
                webhook:
                  type: string
                metadata:
                  type: object
      responses:
        '200':
          description: The job ended within the wait.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TendencyJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        '202':
          description: The job is stored, and will end.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TendencyJob'
          headers:
            Location:
              description: Where to poll the job.
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /v1/datasets:
    post:
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/Problem'
      summary: Store a dataset, and say how each column was read
      tags:
      - datasets
      parameters:
      - in: query
        name: id_column
        description: The column that names each part.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label
        description: The column that holds each part's known class.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: label_items
        description: Items, or 0/1 columns, that between them give each row's class.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: context_columns
        description: Columns that say where or when a part was made or tested.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: test_columns
        description: Columns that are tests, whatever they look like.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Columns to leave out.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: limits
        description: Specification limits by column. They replace the limits that the data gives that column. As JSON text.
        schema:
          type: string
      - in: query
        name: retest
        description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless the
          repeats look like different parts that share a number.
        schema:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
        required: false
      - in: query
        name: format
        description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        schema:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
        required: false
      - in: query
        name: encoding
        description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: delimiter
        description: The character between fields, or `tab` or `space`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: decimal
        description: The decimal mark. It settles numbers such as 1,234.
        schema:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
        required: false
      - in: query
        name: header_line
        description: The line with the column names, from 1; 0 if there is none.
        schema:
          type:
          - integer
          - 'null'
          minimum: 0
        required: false
      - in: query
        name: first_data_line
        description: The line of the first part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: last_data_line
        description: The line of the last part.
        schema:
          type:
          - integer
          - 'null'
          minimum: 1
        required: false
      - in: query
        name: sheet
        description: The name of the workbook's sheet to read.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: missing_values
        description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
        schema:
          type:
          - array
          - 'null'
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: over_range_codes
        description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
        schema:
          type:
          - array
          - 'null'
          items:
            type: number
        required: false
        explode: true
        style: form
      - in: query
        name: layout
        description: A row for each part, or a row for each reading.
        schema:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
        required: false
      - in: query
        name: test_name_column
        description: In a long table, the column that names the test.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: value_column
        description: In a long table, the column that holds the reading.
        schema:
          type:
          - string
          - 'null'
        required: false
      requestBody:
        required: true
        description: A file as the body with options in the query, or multipart, or JSON.
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              properties:
                file:
                  type: array
                  items:
                    type: string
                    format: binary
                limits:
                  type: string
                  format: binary
                options:
                  type: string
                  description: JSON text, as in the JSON form.
          application/json:
            schema:
              type: object
              required:
              - data
              properties:
                data:
                  anyOf:
                  - type: array
                    items:
                      $ref: '#/components/schemas/DataRecord'
                  - $ref: '#/components/schemas/DataRows'
                  - $ref: '#/components/schemas/DataTransactions'
                  - $ref: '#/components/schemas/DataReference'
                options:
                  $ref: '#/components/schemas/TableOptions'
      operationId: create_dataset
  /v1/datasets/{dataset_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/Problem'
      summary: Describe a dataset
      tags:
      - datasets
      operationId: get_dataset
    parameters:
    - in: path
      name: dataset_id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/Problem'
      summary: Erase a dataset that no unfinished job uses
      tags:
      - datasets
      operationId: delete_dataset
  /v1/jobs:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobPage'
        default:
          $ref: '#/components/responses/Problem'
      summary: List your jobs, newest first
      tags:
      - jobs
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      - in: query
        name: status
        description: Only jobs in this state.
        schema:
          type:
          - string
          - 'null'
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
          - null
        required: false
      - in: query
        name: kind
        description: Only jobs of this analysis.
        schema:
          type:
          - string
          - 'null'
        required: false
      operationId: list_jobs
  /v1/jobs/{job_id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobWithResult'
        default:
          $ref: '#/components/responses/Problem'
      summary: Poll a job, with its result once it has succeeded
      tags:
      - jobs
      parameters:
      - name: Prefer
        in: header
        description: '`wait=N` holds the answer until the job ends, for up to N seconds (at most 60).'
        schema:
          type: string
        example: wait=60
      operationId: get_job
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/Problem'
      summary: Stop a job and erase it, with its audit record and model
      tags:
      - jobs
      operationId: delete_job
  /v1/jobs/{job_id}/cancel:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/Problem'
      summary: Stop a job. One that has ended stays as it is
      tags:
      - jobs
      operationId: cancel_job
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/redeliver:
    post:
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/Problem'
      summary: Send a job's webhook again, with the same id
      tags:
      - jobs
      operationId: redeliver_webhook
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/result:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/SubgroupsResult'
                - $ref: '#/components/schemas/ApplyResult'
                - $ref: '#/components/schemas/BinarizeResult'
                - $ref: '#/components/schemas/ConceptsResult'
                - $ref: '#/components/schemas/ScoreResult'
                - $ref: '#/components/schemas/CoverResult'
                - $ref: '#/components/schemas/MdlResult'
                - $ref: '#/components/schemas/ClassifierResult'
                - $ref: '#/components/schemas/ClonesResult'
                - $ref: '#/components/schemas/CobwebResult'
                - $ref: '#/components/schemas/TendencyResult'
        default:
          $ref: '#/components/responses/Problem'
      summary: The result's summary. 409 until the job has succeeded
      tags:
      - results
      operationId: get_result
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/record:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditRecord'
        default:
          $ref: '#/components/responses/Problem'
      summary: The audit record, which stays after the job has expired
      tags:
      - results
      operationId: get_record
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/model:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
        default:
          $ref: '#/components/responses/Problem'
      summary: The model that `apply` takes, which stays after the job has expired
      tags:
      - results
      operationId: get_model
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/report:
    get:
      responses:
        '200':
          description: OK
          content:
            text/html:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      summary: A report for people, as one self-contained page
      tags:
      - results
      operationId: get_report
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/files/{name}:
    get:
      summary: A picture or an export that the job's `urls` lists
      tags:
      - results
      responses:
        '200':
          description: OK
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/svg+xml:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
            text/csv:
              schema:
                type: string
                format: binary
            text/plain:
              schema:
                type: string
                format: binary
        default:
          $ref: '#/components/responses/Problem'
      operationId: get_file
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/parts:
    get:
      tags:
      - results
      summary: 'The result''s parts: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PartsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_parts
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/concepts:
    get:
      tags:
      - results
      summary: 'The result''s concepts: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ConceptsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_concepts
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/limits:
    get:
      tags:
      - results
      summary: 'The result''s limits: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_limits
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/edges:
    get:
      tags:
      - results
      summary: 'The result''s edges: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EdgesPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_edges
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/patterns:
    get:
      tags:
      - results
      summary: 'The result''s patterns: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PatternsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_patterns
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/fold_patterns:
    get:
      tags:
      - results
      summary: 'The result''s fold_patterns: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Fold_PatternsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_fold_patterns
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{job_id}/pairs:
    get:
      tags:
      - results
      summary: 'The result''s pairs: a page of JSON, or all of them as NDJSON or CSV'
      parameters:
      - in: query
        name: page_size
        description: Items on a page.
        schema:
          type: integer
          default: 100
          minimum: 1
          maximum: 10000
        required: false
      - in: query
        name: page_token
        description: The previous page's `next_page_token`.
        schema:
          type:
          - string
          - 'null'
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PairsPage'
            application/x-ndjson:
              schema:
                type: string
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      operationId: list_pairs
    parameters:
    - in: path
      name: job_id
      required: true
      schema:
        type: string
        minLength: 1
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    const: ok
        default:
          $ref: '#/components/responses/Problem'
      summary: 200 while the API runs
      tags:
      - health
      security: []
      operationId: check_health
  /readyz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    const: ok
        default:
          $ref: '#/components/responses/Problem'
      summary: 200 when Redis answers and a warm worker is alive
      tags:
      - health
      security: []
      operationId: check_readiness
  /metrics:
    get:
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      summary: Prometheus metrics
      tags:
      - health
      operationId: get_metrics
info:
  title: Lotwise
  version: 0.1.0
tags:
- name: analyses
  description: Start a job.
- name: datasets
  description: Upload once, analyse often.
- name: jobs
  description: Follow and manage jobs.
- name: results
  description: Fetch what a job found.
- name: health
  description: For supervisors and monitoring.
openapi: 3.1.0
components:
  schemas:
    Error:
      type: object
      properties:
        code:
          type: integer
          description: Error code
        status:
          type: string
          description: Error name
        message:
          type: string
          description: Error message
        errors:
          type: object
          description: Errors
          additionalProperties: {}
      additionalProperties: false
    PaginationMetadata:
      type: object
      properties:
        total:
          type: integer
          description: Total number of items.
        total_pages:
          type: integer
          description: Total number of pages.
        first_page:
          type: integer
          description: First available page number.
        last_page:
          type: integer
          description: Last available page number.
        page:
          type: integer
          description: Current page number.
        previous_page:
          type: integer
          description: Previous page number.
        next_page:
          type: integer
          description: Next page number.
      additionalProperties: false
    JobError:
      type: object
      properties:
        code:
          type: string
          enum:
          - invalid_input
          - time_limit
          - out_of_memory
          - storage_full
          - crashed
          - internal
        detail:
          type: string
        field:
          type:
          - string
          - 'null'
        column:
          type:
          - string
          - 'null'
      required:
      - code
      - detail
      additionalProperties: false
    Delivery:
      type: object
      properties:
        url:
          type: string
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
        attempts:
          type: integer
        last_error:
          type:
          - string
          - 'null'
      required:
      - attempts
      - last_error
      - status
      - url
      additionalProperties: false
    Job:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    JobEvent:
      type: object
      properties:
        type:
          type: string
          enum:
          - job.succeeded
          - job.failed
          - job.canceled
        timestamp:
          type: string
          format: date-time
        data:
          $ref: '#/components/schemas/Job'
      required:
      - data
      - timestamp
      - type
      additionalProperties: false
    DataRecord:
      type: object
      additionalProperties:
        type:
        - string
        - number
        - boolean
        - 'null'
    DataRows:
      type: object
      required:
      - columns
      - rows
      properties:
        columns:
          type: array
          items:
            type: string
        rows:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - number
              - boolean
              - 'null'
    DataTransactions:
      type: object
      required:
      - transactions
      properties:
        transactions:
          type: array
          items:
            type: array
            items:
              type:
              - string
              - integer
    DataReference:
      type: object
      required:
      - dataset
      properties:
        dataset:
          type: string
    Cause:
      type: object
      properties:
        detail:
          type: string
        field:
          type:
          - string
          - 'null'
        line:
          type:
          - integer
          - 'null'
        column:
          type:
          - string
          - 'null'
      required:
      - detail
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
      required:
      - detail
      - errors
      - status
      - title
      - type
      additionalProperties: false
    SampleOptions:
      type: object
      properties:
        size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Parts to draw from each group.
        defect_share:
          type:
          - number
          - 'null'
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The share of defective parts to rule out; 0.1 unless `size` is given.
        confidence:
          type: number
          default: 0.9
          exclusiveMinimum: 0
          exclusiveMaximum: 1
          description: The confidence with which to rule it out.
      additionalProperties: false
    SpecificationLimits:
      type: object
      properties:
        lower:
          type:
          - number
          - 'null'
          description: The lowest reading that passes.
        upper:
          type:
          - number
          - 'null'
          description: The highest reading that passes.
      additionalProperties: false
    SubgroupsOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        positive:
          type:
          - string
          - 'null'
          description: 'A class of the label, such as `fail`: finds the subgroups richest in it.'
        groups:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 50
          description: Force this many groups, whatever the verdict.
        min_group_size:
          type:
          - integer
          - 'null'
          minimum: 2
          description: The fewest parts in a group or a concept. By default 10, or 2% of the lot if that is more.
        sample:
          description: 'The destructive-test sample of each group: a `size`, or a `defect_share` to rule out at a `confidence`.
            By default 10% at 90%, which takes 22 parts.'
          anyOf:
          - $ref: '#/components/schemas/SampleOptions'
          - type: 'null'
        max_cuts:
          type: integer
          default: 8
          minimum: 1
          maximum: 32
          description: The most cuts in the support set, which the concepts are made of.
        max_concepts:
          type: integer
          default: 20000
          minimum: 1
          maximum: 1000000
          description: The most concepts that are scored.
        top_k:
          type: integer
          default: 200
          minimum: 1
          maximum: 10000
          description: How many of the best concepts are listed.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    SupportingTest:
      type: object
      properties:
        column:
          type: string
        shift:
          type: number
          description: The smaller side's median less the larger side's, in the test's own unit.
        sigmas:
          type: number
          description: The size of the shift, in standard deviations within the sides.
      required:
      - column
      - shift
      - sigmas
      additionalProperties: false
    SplitEvidence:
      type: object
      properties:
        sizes:
          type: array
          description: The parts on the larger and on the smaller side.
          items:
            type: integer
        tests:
          type: array
          description: The clearest first. No two are one quantity logged twice.
          items:
            $ref: '#/components/schemas/SupportingTest'
        separation:
          type: number
          description: Standard deviations between the sides, along the best combination of tests.
        p_value:
          type: number
          description: The chance of so empty a gap in one population, allowing for the search.
        text:
          type: string
      required:
      - p_value
      - separation
      - sizes
      - tests
      - text
      additionalProperties: false
    HeldOutCheck:
      type: object
      properties:
        classes:
          type: array
          description: The labels with enough parts to be a group.
          items:
            type: string
        accuracy:
          type: number
        balanced_accuracy:
          type: number
          description: The mean over classes of the share of their parts placed right.
        f1:
          type: number
          description: The mean over classes of the F1 score. The verdict rests on this.
        p_value:
          type: number
          description: The chance of such agreement if the labels had nothing to do with the readings.
      required:
      - accuracy
      - balanced_accuracy
      - classes
      - f1
      - p_value
      additionalProperties: false
    Evidence:
      type: object
      properties:
        text:
          type: string
          description: The grounds for the verdict, in a sentence or two.
        basis:
          type: string
          enum:
          - readings
          - labels
          description: Whether gaps in the readings or the given labels decided.
        parts:
          type: integer
          description: The parts that were judged.
        tests:
          type: integer
        min_group_size:
          type: integer
        splits:
          type: array
          description: The gaps that divide the groups.
          items:
            $ref: '#/components/schemas/SplitEvidence'
        held_out:
          description: Null unless two labels have enough parts to be groups.
          anyOf:
          - $ref: '#/components/schemas/HeldOutCheck'
          - type: 'null'
      required:
      - basis
      - held_out
      - min_group_size
      - parts
      - splits
      - tests
      - text
      additionalProperties: false
    PartCounts:
      type: object
      properties:
        submitted:
          type: integer
        grouped:
          type: integer
        unassigned:
          type: integer
          description: No rule holds, mostly since a reading that it needs is missing or invalid.
        excluded:
          type: integer
        superseded:
          type: integer
          description: Rows that a retest replaced. They are the excluded ones.
        outliers:
          type: integer
          description: Far from the rest of their group, which they keep.
        outside_limits:
          type: integer
          description: Outside their group's PAT limits on some test.
      required:
      - excluded
      - grouped
      - outliers
      - outside_limits
      - submitted
      - superseded
      - unassigned
      additionalProperties: false
    Condition:
      type: object
      properties:
        column:
          type: string
        op:
          type: string
          enum:
          - '>='
          - <
          - '='
        value:
          anyOf:
          - type: boolean
          - type: number
          - type: string
      required:
      - column
      - op
      - value
      additionalProperties: false
    PartReference:
      type: object
      properties:
        row:
          type: integer
        id:
          type:
          - string
          - 'null'
      required:
      - id
      - row
      additionalProperties: false
    GroupSample:
      type: object
      properties:
        size:
          type: integer
        defect_share:
          type: number
          description: If none of them fails, the group's share of defective parts is below this.
        confidence:
          type: number
        parts:
          type: array
          description: In the order drawn.
          items:
            $ref: '#/components/schemas/PartReference'
      required:
      - confidence
      - defect_share
      - parts
      - size
      additionalProperties: false
    GroupLimits:
      type: object
      properties:
        group:
          type: string
        column:
          type: string
        unit:
          type:
          - string
          - 'null'
        count:
          type: integer
          description: Readings, without the missing ones.
        median:
          type:
          - number
          - 'null'
        robust_sigma:
          type:
          - number
          - 'null'
          description: IQR / 1.35, with quartiles as in a spreadsheet's QUARTILE.INC.
        mean:
          type:
          - number
          - 'null'
        standard_deviation:
          type:
          - number
          - 'null'
        minimum:
          type:
          - number
          - 'null'
        maximum:
          type:
          - number
          - 'null'
        spec_lower:
          type:
          - number
          - 'null'
        spec_upper:
          type:
          - number
          - 'null'
        pat_lower:
          type:
          - number
          - 'null'
          description: The median less 6 robust sigmas, or the specification limit if higher.
        pat_upper:
          type:
          - number
          - 'null'
          description: The median plus 6 robust sigmas, or the specification limit if lower.
        reason:
          type:
          - string
          - 'null'
          description: Why there are no PAT limits.
        outside:
          type: integer
          description: Parts outside the PAT limits. The list `parts` names them all.
        outside_rows:
          type: array
          description: The first 20 of them.
          items:
            type: integer
        pp:
          type:
          - number
          - 'null'
          description: Needs both specification limits.
        ppk:
          type:
          - number
          - 'null'
          description: Needs one specification limit.
      required:
      - column
      - count
      - group
      - maximum
      - mean
      - median
      - minimum
      - outside
      - outside_rows
      - pat_lower
      - pat_upper
      - pp
      - ppk
      - reason
      - robust_sigma
      - spec_lower
      - spec_upper
      - standard_deviation
      - unit
      additionalProperties: false
    LotGroup:
      type: object
      properties:
        name:
          type: string
        size:
          type: integer
        share:
          type: number
          description: Of the parts that are not excluded.
        rule:
          type: array
          description: Among the parts that are not excluded, it selects exactly this group.
          items:
            type: array
            items:
              $ref: '#/components/schemas/Condition'
        text:
          type: string
          description: The rule in words.
        formula:
          type: string
          description: The rule as a spreadsheet formula, to put in row 2 and fill down.
        formula_cells:
          type: object
          description: Where the formula expects each reading.
          additionalProperties:
            type: string
        silhouette:
          type:
          - number
          - 'null'
        scatter:
          type:
          - number
          - 'null'
        homogeneity:
          type:
          - number
          - 'null'
          description: Needs a label.
        quality:
          type:
          - number
          - 'null'
          description: Needs a label.
        outliers:
          type: integer
        sample:
          $ref: '#/components/schemas/GroupSample'
        limits:
          type: array
          description: Up to 1,000 over all groups. The list `limits` has them all.
          items:
            $ref: '#/components/schemas/GroupLimits'
      required:
      - formula
      - formula_cells
      - homogeneity
      - limits
      - name
      - outliers
      - quality
      - rule
      - sample
      - scatter
      - share
      - silhouette
      - size
      - text
      additionalProperties: false
    CandidateSplit:
      type: object
      properties:
        rule:
          type: array
          description: Selects the smaller side.
          items:
            type: array
            items:
              $ref: '#/components/schemas/Condition'
        text:
          type: string
          description: The rule in words.
        size:
          type: integer
          description: The parts that the rule selects.
        reason:
          type: string
          description: Why the split is in doubt.
        evidence:
          anyOf:
          - $ref: '#/components/schemas/SplitEvidence'
          - type: 'null'
      required:
      - reason
      - rule
      - size
      - text
      additionalProperties: false
    ContextLink:
      type: object
      properties:
        column:
          type: string
        source:
          type: string
          enum:
          - material
          - equipment
          - time
          - order
          - other
          description: What the column tells of a part, going by its name and type.
        strength:
          type: number
          description: From 0, no more than chance, to 1, where the column settles a part's group.
        p_value:
          type: number
        effect:
          type: string
          enum:
          - supports
          - suggests_tester
          - follows
          - none
      required:
      - column
      - effect
      - p_value
      - source
      - strength
      additionalProperties: false
    Cut:
      type: object
      properties:
        column:
          type: string
        value:
          type: number
        pairs:
          type:
          - integer
          - 'null'
          description: Pairs from different classes that no earlier cut separates. Null without a label.
      required:
      - column
      - pairs
      - value
      additionalProperties: false
    TargetSubgroup:
      type: object
      properties:
        rule:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/Condition'
        text:
          type: string
        size:
          type: integer
        positives:
          type: integer
        share:
          type: number
          description: The positives' share of the subgroup.
        quality:
          type: number
          description: The root of the subgroup's share of the lot, times its gain in the positives' share.
        p_value:
          type: number
          description: How often the search finds as much in shuffled labels as this adds.
      required:
      - p_value
      - positives
      - quality
      - rule
      - share
      - size
      - text
      additionalProperties: false
    SubgroupsResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        verdict:
          type: string
          enum:
          - mixed
          - inconclusive
          - homogeneous
        evidence:
          $ref: '#/components/schemas/Evidence'
        forced:
          type: boolean
          description: The option `groups` set the number of groups. The verdict is the unforced one.
        counts:
          $ref: '#/components/schemas/PartCounts'
        groups:
          type: array
          description: From the largest. There is one unless the lot is mixed or `forced`.
          items:
            $ref: '#/components/schemas/LotGroup'
        candidates:
          type: array
          items:
            $ref: '#/components/schemas/CandidateSplit'
        context:
          type: array
          description: The strongest first. Empty with neither a split nor a candidate.
          items:
            $ref: '#/components/schemas/ContextLink'
        support_set:
          type: array
          description: The cuts that the concepts are made of.
          items:
            $ref: '#/components/schemas/Cut'
        concept_count:
          type: integer
          description: The concepts that were scored. The list `concepts` has the best.
        ranked_by:
          type: string
          enum:
          - silhouette
          - quality
        best_for_positive:
          type:
          - array
          - 'null'
          description: Null without the option `positive`.
          items:
            $ref: '#/components/schemas/TargetSubgroup'
      required:
      - best_for_positive
      - candidates
      - concept_count
      - context
      - counts
      - evidence
      - forced
      - groups
      - ranked_by
      - summary
      - support_set
      - verdict
      additionalProperties: false
    SubgroupsJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/SubgroupsResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    ApplyOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        model:
          description: The id of a `subgroups` or `classifier` job, or the model that it exports.
          anyOf:
          - type: object
            additionalProperties: {}
          - type: string
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      required:
      - model
      additionalProperties: false
    ApplyResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        model_kind:
          type: string
          enum:
          - subgroups
          - classifier
        submitted:
          type: integer
        counts:
          type: object
          description: The parts in each group or class.
          additionalProperties:
            type: integer
        unassigned:
          type: integer
          description: Parts that meet no rule, or on which the classifier abstains.
        excluded:
          type: integer
          description: Rows that a retest superseded.
        novel:
          type:
          - integer
          - 'null'
          description: Parts outside their group's stored limits, or in no group though fully measured.
      required:
      - counts
      - excluded
      - model_kind
      - novel
      - submitted
      - summary
      - unassigned
      additionalProperties: false
    ApplyJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ApplyResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    GivenCut:
      type: object
      properties:
        column:
          type: string
        value:
          type: number
      required:
      - column
      - value
      additionalProperties: false
    BinarizeOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        method:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    BinarizeResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        method:
          type: string
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
        rows:
          type: integer
          description: 'The rows of the context: all but superseded retests.'
        attributes:
          type: array
          description: The columns of the context, in order.
          items:
            type: string
        cuts:
          type: array
          description: In the order chosen.
          items:
            $ref: '#/components/schemas/Cut'
        missing:
          type: object
          description: By test in the context, the readings that are missing or invalid.
          additionalProperties:
            type: integer
        pairs:
          type:
          - integer
          - 'null'
          description: Pairs of rows from different classes. Like the next three, null without a label.
        unseparated_pairs:
          type:
          - integer
          - 'null'
          description: Those that this context does not tell apart.
        unseparated_rows:
          type:
          - array
          - 'null'
          description: The first 100 rows that are in such a pair.
          items:
            type: integer
        inseparable_pairs:
          type:
          - integer
          - 'null'
          description: Those that no cut at all tells apart. Null if a cap leaves that open.
      required:
      - attributes
      - cuts
      - inseparable_pairs
      - method
      - missing
      - pairs
      - rows
      - summary
      - unseparated_pairs
      - unseparated_rows
      additionalProperties: false
    BinarizeJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/BinarizeResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    ConceptsOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        min_support:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The fewest rows of a concept (default 1). 0 adds the bottom.
        min_share:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The same as a share of the rows.
        count_only:
          type: boolean
          default: false
          description: Count the concepts, and list none.
        max_concepts:
          type: integer
          default: 10000000
          minimum: 1
          maximum: 1000000000
          description: Stop a list at this length.
        measures:
          type: array
          description: Scores to list. A threshold or `rank_by` adds its own.
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        positive:
          type:
          - string
          - 'null'
          description: The class that `quality` looks for. The default is each concept's majority.
        min_stability:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: Keep the concepts with at least this stability.
        min_separation:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: Keep the concepts with at least this separation.
        min_uniformity:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: Keep the concepts with at least this uniformity.
        min_bond:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: Keep the concepts with at least this bond.
        min_silhouette:
          type:
          - number
          - 'null'
          minimum: -1
          maximum: 1
          description: Keep the concepts with at least this silhouette.
        max_scatter:
          type:
          - number
          - 'null'
          minimum: 0
          description: Keep the concepts with at most this scatter.
        min_homogeneity:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: Keep the concepts with at least this homogeneity.
        min_quality:
          type:
          - number
          - 'null'
          minimum: -1
          maximum: 1
          description: Keep the concepts with at least this quality.
        top_k:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: List only this many, the best first.
        rank_by:
          type:
          - string
          - 'null'
          enum:
          - support
          - stability
          - separation
          - uniformity
          - bond
          - silhouette
          - scatter
          - homogeneity
          - quality
          - null
          description: What is best for `top_k` and the pictures. The default is `support`.
        extents:
          type: boolean
          default: false
          description: List each concept's rows.
        lattice:
          type: boolean
          default: false
          description: Add the list `edges` and the picture `lattice.svg`.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    ConceptsResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        count:
          type: integer
          description: The concepts that meet the support and the thresholds. With `top_k`, those listed.
        rows:
          type: integer
          description: 'The rows of the context: all but superseded retests.'
        attributes:
          type: integer
          description: The attributes of the context.
        min_support:
          type: integer
        measures:
          type: array
          description: The measures that were computed.
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        rank_by:
          type: string
          enum:
          - support
          - stability
          - separation
          - uniformity
          - bond
          - silhouette
          - scatter
          - homogeneity
          - quality
      required:
      - attributes
      - count
      - measures
      - min_support
      - rank_by
      - rows
      - summary
      additionalProperties: false
    ConceptsJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ConceptsResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    ScoreOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        intents:
          type:
          - array
          - 'null'
          description: Lists of attribute names, such as `17`, `colour=red` or `T4>=2.925`. A cut may be your own.
          items:
            type: array
            items:
              type: string
        rules:
          type:
          - array
          - 'null'
          description: Rules, each a list of alternatives, each a list of conditions.
          items:
            type: array
            items:
              type: array
              items:
                $ref: '#/components/schemas/Condition'
        measures:
          type:
          - array
          - 'null'
          description: The default is all that the data allows.
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        positive:
          type:
          - string
          - 'null'
          description: The class that `quality` looks for. The default is each concept's majority.
        extents:
          type: boolean
          default: false
          description: List each concept's rows.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    ScoreResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        count:
          type: integer
          description: How many concepts the list `concepts` has.
        rows:
          type: integer
          description: 'The rows that they were scored on: all but superseded retests.'
        measures:
          type: array
          items:
            type: string
            enum:
            - stability
            - separation
            - uniformity
            - bond
            - silhouette
            - scatter
            - homogeneity
            - quality
        means:
          type: object
          description: Each measure's mean over the concepts for which it is defined.
          additionalProperties:
            type:
            - number
            - 'null'
      required:
      - count
      - means
      - measures
      - rows
      - summary
      additionalProperties: false
    ScoreJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ScoreResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    CoverOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        method:
          type: string
          default: best
          enum:
          - best
          - concise
          - grecond
          - greess
          description: '`best` searches and proves a bound. The others are published greedy methods.'
        coverage:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1
          description: The share of the context's ones to cover.
        effort:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
          description: 'For `best`: multiplies the work that the search may do.'
        extents:
          type: boolean
          default: true
          description: List the rows of each concept.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    CoverResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        method:
          type: string
        size:
          type: integer
          description: How many concepts the cover has.
        lower_bound:
          type: integer
          description: No cover with the coverage asked for has fewer.
        optimal:
          type: boolean
          description: True when `size` meets `lower_bound`. Otherwise a smaller cover may or may not exist.
        essential:
          type: integer
          description: How many of the concepts are essential, which puts them in every full cover.
        cells:
          type: integer
          description: The ones in the context.
        covered_cells:
          type: integer
        coverage:
          type: number
          description: '`covered_cells` as a share of `cells`.'
        mean_stability:
          type:
          - number
          - 'null'
        mean_separation:
          type:
          - number
          - 'null'
        mean_uniformity:
          type:
          - number
          - 'null'
        neumann_stress:
          type: number
          description: How much the context's cells differ from their four neighbours.
        moore_stress:
          type: number
          description: The same for eight neighbours.
      required:
      - cells
      - coverage
      - covered_cells
      - essential
      - lower_bound
      - mean_separation
      - mean_stability
      - mean_uniformity
      - method
      - moore_stress
      - neumann_stress
      - optimal
      - size
      - summary
      additionalProperties: false
    CoverJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/CoverResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    MdlOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        method:
          type: string
          default: slim
          enum:
          - slim
          - krimp
          description: '`slim` joins itemsets that are used together. `krimp` tries concept intents.'
        order:
          type:
          - string
          - 'null'
          enum:
          - standard
          - area
          - length
          - stability
          - separation
          - uniformity
          - bond
          - silhouette
          - scatter
          - homogeneity
          - quality
          - null
          description: 'For `krimp`, the order of the candidates: `standard` (the default: by support, then length), `area`,
            `length` (then frequency, as in the paper), or a measure, best first.'
        min_support:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'For `krimp`: the fewest rows of a candidate (default 1).'
        max_concepts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000000
          description: 'For `krimp`: the most candidates (default 500,000 × `effort`). Beyond it, `min_support` is raised.'
        effort:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
          description: Scales the work of the search.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    MdlResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        method:
          type: string
          enum:
          - slim
          - krimp
        rows:
          type: integer
        attributes:
          type: integer
        bits:
          type: number
          description: The length of the coded rows and the code table together.
        baseline_bits:
          type: number
          description: The same with single attributes only.
        ratio:
          type: number
          description: '`bits` over `baseline_bits`. The lower, the more structure was found.'
        data_bits:
          type: number
          description: The coded rows' part of `bits`.
        table_bits:
          type: number
          description: The code table's part of `bits`.
        size:
          type: integer
          description: Patterns of two or more attributes.
        singles:
          type: integer
          description: Single attributes that are still used.
        coverage:
          type: number
          description: The share of the context's crosses that patterns of two or more attributes cover.
        candidates:
          type:
          - integer
          - 'null'
          description: 'For `krimp`: the concepts that the patterns were chosen from.'
        min_support:
          type:
          - integer
          - 'null'
          description: 'For `krimp`: the support from which every concept was a candidate.'
      required:
      - attributes
      - baseline_bits
      - bits
      - candidates
      - coverage
      - data_bits
      - method
      - min_support
      - ratio
      - rows
      - singles
      - size
      - summary
      - table_bits
      additionalProperties: false
    MdlJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/MdlResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    ClassifierOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. `cuts`, `bins` and `max_cuts` each imply their method. The default is a support
            set together with the cuts that tell most about the class.
        method:
          type: string
          default: mdl
          enum:
          - mdl
          - concepts
          - rules
          - tree
          description: '`mdl` keeps a code table for each class, `concepts` lets concepts vote, `rules` finds a shortest rule
            for each part, and `tree` a shallow decision tree.'
        folds:
          type: integer
          default: 10
          minimum: 2
          maximum: 100
          description: Folds of the stratified cross-validation.
        candidates:
          type:
          - string
          - 'null'
          enum:
          - rules
          - slim
          - null
          description: 'For `mdl`: build each code table from its class''s shortest `rules`, or by `slim`. The default starts
            with rules, and goes on with Slim where that clearly errs less.'
        selection:
          type:
          - string
          - 'null'
          enum:
          - all
          - mdl
          - null
          description: 'For `concepts`: `all` of them vote (the default), or only those that `mdl` selects.'
        min_support:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'For `concepts`: the fewest rows of a concept (default 1).'
        min_precision:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: 'For `concepts`: the least share of a concept''s rows that are of its class. With 0 every concept votes,
            as in the paper. The default is the lowest of a few thresholds that does about best on the training parts.'
        max_concepts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 500000
          description: 'For `concepts`: the most concepts mined (default 10,000). Beyond it, `min_support` is raised.'
        voting:
          type:
          - string
          - 'null'
          enum:
          - majority
          - unanimity
          - priority
          - null
          description: 'For `concepts` and `rules`: the class with most votes (`majority`, the default), the class that all
            the votes are for (`unanimity`), or the first class with any vote (`priority`).'
        priority:
          type: array
          description: 'For `priority` voting: the classes that come first. The others follow, the rarest first.'
          items:
            type: string
        max_depth:
          type:
          - integer
          - 'null'
          minimum: 1
          description: 'For `tree`: the most questions on a path.'
        effort:
          type: number
          default: 1.0
          exclusiveMinimum: 0
          maximum: 1000
          description: Scales the work of each search.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    ClassScore:
      type: object
      properties:
        name:
          type: string
        parts:
          type: integer
        precision:
          type:
          - number
          - 'null'
          description: The share of the held-out parts given this class that are of it.
        recall:
          type: number
          description: The share of its parts that were given it when held out.
      required:
      - name
      - parts
      - precision
      - recall
      additionalProperties: false
    ClassifierResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        method:
          type: string
          enum:
          - mdl
          - concepts
          - rules
          - tree
        label:
          type: string
        parts:
          type: integer
          description: The parts with a label.
        folds:
          type: integer
        accuracy:
          type: number
          description: The share of parts classed right when held out. An abstention counts as wrong.
        accuracy_error:
          type: number
          description: The binomial standard error of `accuracy`.
        balanced_accuracy:
          type: number
          description: The mean of the classes' recalls.
        baseline_accuracy:
          type: number
          description: The accuracy of always naming the most common class.
        abstained:
          type: number
          description: The share of held-out parts that got no class.
        fold_accuracies:
          type: array
          items:
            type: number
        classes:
          type: array
          items:
            $ref: '#/components/schemas/ClassScore'
        confusion_matrix:
          type: array
          description: Held-out parts by true class (rows) and given class (columns).
          items:
            type: array
            items:
              type: integer
        abstentions:
          type: array
          description: Held-out parts that got no class, by true class.
          items:
            type: integer
        ensemble_size:
          type: integer
          description: The patterns of the model, which is learnt from all the parts.
        rule_length:
          type:
          - number
          - 'null'
          description: The mean number of conditions in a pattern.
        depth:
          type:
          - integer
          - 'null'
          description: 'The most conditions in a pattern: the depth of a tree or of a rule system.'
        average_depth:
          type:
          - number
          - 'null'
          description: 'For `rules` and `tree`: the mean length of a part''s own rule or path.'
        optimal:
          type:
          - boolean
          - 'null'
          description: 'For `rules` and `tree`: whether `depth` is proven least for these attributes.'
      required:
      - abstained
      - abstentions
      - accuracy
      - accuracy_error
      - average_depth
      - balanced_accuracy
      - baseline_accuracy
      - classes
      - confusion_matrix
      - depth
      - ensemble_size
      - fold_accuracies
      - folds
      - label
      - method
      - optimal
      - parts
      - rule_length
      - summary
      additionalProperties: false
    ClassifierJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ClassifierResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    ClonesOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        min_degree:
          type: number
          default: 0.5
          minimum: 0
          maximum: 1
          description: List the pairs of at least this degree. 0 lists every pair above 0.
        originality:
          type: boolean
          default: false
          description: Also find the attributes that keep each listed pair from being clones.
        pair:
          type:
          - array
          - 'null'
          description: Two attributes to examine, with their originality factors, whatever their degree.
          items:
            type: string
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    OriginalityFactor:
      type: object
      properties:
        attribute:
          type: string
        originality:
          type: number
          description: How much the pair's degree rises when this attribute is left out.
      required:
      - attribute
      - originality
      additionalProperties: false
    ClonePair:
      type: object
      properties:
        a:
          type: string
        b:
          type: string
        degree:
          type: number
        factors:
          type:
          - array
          - 'null'
          description: The strongest first; null when they were not sought.
          items:
            $ref: '#/components/schemas/OriginalityFactor'
      required:
      - a
      - b
      - degree
      - factors
      additionalProperties: false
    ClonesResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        attributes:
          type: integer
        distinct_rows:
          type: integer
        clone_classes:
          type: array
          description: 'Attributes of which any two can be swapped: their degree is 1.'
          items:
            type: array
            items:
              type: string
        identical_columns:
          type: array
          description: Attributes that occur in exactly the same rows.
          items:
            type: array
            items:
              type: string
        pair_count:
          type: integer
          description: The pairs that reach `min_degree`.
        closest:
          type: array
          description: The first of the `pairs` list.
          items:
            $ref: '#/components/schemas/ClonePair'
        examined:
          description: The pair that the `pair` option names.
          anyOf:
          - $ref: '#/components/schemas/ClonePair'
          - type: 'null'
      required:
      - attributes
      - clone_classes
      - closest
      - distinct_rows
      - examined
      - identical_columns
      - pair_count
      - summary
      additionalProperties: false
    ClonesJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/ClonesResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    CobwebOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        bins:
          type:
          - integer
          - 'null'
          minimum: 2
          maximum: 1000
          description: 'For `quantiles`: ranges of equal count in each test (default 4).'
        cuts:
          type:
          - array
          - 'null'
          description: 'For `given`: the cuts, each a `column` and a `value`.'
          items:
            $ref: '#/components/schemas/GivenCut'
        max_cuts:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: 'For `support_set`: stop after this many cuts.'
        scaling:
          type:
          - string
          - 'null'
          enum:
          - support_set
          - minimum
          - all_cuts
          - quantiles
          - given
          - null
          description: How numbers are cut. The default is `given` with `cuts`, else `quantiles` with `bins` or without a
            label, else `support_set`.
        orders:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Random orders of the parts to try; the tree with the best top level is kept. The default is 16, and
            fewer on large data.
        max_nodes:
          type: integer
          default: 40
          minimum: 1
          maximum: 1000
          description: 'Concepts to report: the root, the top level, and then the largest.'
        positive:
          type:
          - string
          - 'null'
          description: The class that `quality` is for. The default is each concept's majority.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    AttributeProbability:
      type: object
      properties:
        attribute:
          type: string
        probability:
          type: number
          description: The share of the concept's parts that have it.
        overall:
          type: number
          description: The share of all parts that have it.
      required:
      - attribute
      - overall
      - probability
      additionalProperties: false
    ProbabilisticConcept:
      type: object
      properties:
        id:
          type: integer
          description: Its index in `nodes`.
        parent:
          type:
          - integer
          - 'null'
        depth:
          type: integer
        size:
          type: integer
        children:
          type: integer
          description: In the whole tree, whether reported or not.
        category_utility:
          type:
          - number
          - 'null'
          description: Of the division into those children.
        attributes:
          type: array
          description: What most of its parts have, the most distinctive first.
          items:
            $ref: '#/components/schemas/AttributeProbability'
        majority:
          type:
          - string
          - 'null'
          description: The most common label.
        silhouette:
          type:
          - number
          - 'null'
        scatter:
          type:
          - number
          - 'null'
        homogeneity:
          type:
          - number
          - 'null'
        quality:
          type:
          - number
          - 'null'
      required:
      - attributes
      - category_utility
      - children
      - depth
      - id
      - majority
      - parent
      - size
      additionalProperties: false
    CobwebResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        category_utility:
          type:
          - number
          - 'null'
          description: Of the top level; null when all parts are alike.
        node_count:
          type: integer
          description: The concepts in the whole tree.
        nodes:
          type: array
          description: Each followed by its descendants, larger children first.
          items:
            $ref: '#/components/schemas/ProbabilisticConcept'
      required:
      - category_utility
      - node_count
      - nodes
      - summary
      additionalProperties: false
    CobwebJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/CobwebResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    TendencyOptions:
      type: object
      properties:
        seed:
          type: integer
          default: 0
          minimum: 0
          maximum: 4294967295
          description: Seeds every random choice.
        time_limit:
          type: number
          default: 3600.0
          exclusiveMinimum: 0
          maximum: 2592000
          description: Seconds of wall clock. Then a search returns what it has, and any other job fails.
        method:
          type: string
          default: ivat
          enum:
          - ivat
          - vat
          description: '`vat` draws the distances, and `ivat` the longest step on the way between parts.'
        max_parts:
          type: integer
          default: 2000
          minimum: 2
          maximum: 5000
          description: A larger lot is shown by a sample of this many parts.
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    TendencyResult:
      type: object
      properties:
        summary:
          type: string
          description: The answer, in a sentence or two.
        complete:
          type: boolean
          default: true
          description: False when a cap or the clock cut it short.
        notes:
          type: array
          description: What else a reader should know.
          items:
            type: string
        method:
          type: string
          enum:
          - ivat
          - vat
        suggested_groups:
          type: integer
          description: 'How many blocks the picture holds: 1 when no separate groups show.'
        group_shares:
          type: array
          description: Each block's share of the parts shown, largest first.
          items:
            type: number
        parts:
          type: integer
        sampled:
          type: boolean
          description: Whether the picture shows a sample of the parts.
        order:
          type: array
          description: The rows shown, from the picture's top left to its bottom right.
          items:
            type: integer
      required:
      - group_shares
      - method
      - order
      - parts
      - sampled
      - suggested_groups
      - summary
      additionalProperties: false
    TendencyJob:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/TendencyResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    TableOptions:
      type: object
      properties:
        id_column:
          type:
          - string
          - 'null'
          description: The column that names each part.
        label:
          type:
          - string
          - 'null'
          description: The column that holds each part's known class.
        label_items:
          type: array
          description: Items, or 0/1 columns, that between them give each row's class.
          items:
            type: string
        context_columns:
          type: array
          description: Columns that say where or when a part was made or tested.
          items:
            type: string
        test_columns:
          type: array
          description: Columns that are tests, whatever they look like.
          items:
            type: string
        ignore:
          type: array
          description: Columns to leave out.
          items:
            type: string
        limits:
          type:
          - object
          - 'null'
          description: Specification limits by column. They replace the limits that the data gives that column.
          additionalProperties:
            $ref: '#/components/schemas/SpecificationLimits'
        retest:
          type:
          - string
          - 'null'
          enum:
          - last
          - first
          - refuse
          - keep
          - null
          description: Which test of a repeated part counts; `keep` makes every row a part. Unset, the last counts, unless
            the repeats look like different parts that share a number.
        format:
          type:
          - string
          - 'null'
          enum:
          - csv
          - xlsx
          - parquet
          - json
          - jsonl
          - fimi
          - cxt
          - stdf
          - null
          description: The file's format. `csv` is any delimited text, `xlsx` any workbook.
        encoding:
          type:
          - string
          - 'null'
          description: The text's encoding, if not UTF-8, UTF-16 or Windows-1252.
        delimiter:
          type:
          - string
          - 'null'
          description: The character between fields, or `tab` or `space`.
        decimal:
          type:
          - string
          - 'null'
          enum:
          - .
          - ','
          - null
          description: The decimal mark. It settles numbers such as 1,234.
        header_line:
          type:
          - integer
          - 'null'
          minimum: 0
          description: The line with the column names, from 1; 0 if there is none.
        first_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the first part.
        last_data_line:
          type:
          - integer
          - 'null'
          minimum: 1
          description: The line of the last part.
        sheet:
          type:
          - string
          - 'null'
          description: The name of the workbook's sheet to read.
        missing_values:
          type:
          - array
          - 'null'
          description: The texts or numbers that mean no reading, in place of NA, null, ? and the like.
          items:
            type: string
        over_range_codes:
          type:
          - array
          - 'null'
          description: The numbers that mean out of range, in place of far-off codes such as 999.9 and 9.9e37.
          items:
            type: number
        layout:
          type:
          - string
          - 'null'
          enum:
          - wide
          - long
          - null
          description: A row for each part, or a row for each reading.
        test_name_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that names the test.
        value_column:
          type:
          - string
          - 'null'
          description: In a long table, the column that holds the reading.
      additionalProperties: false
    Column:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
          enum:
          - number
          - boolean
          - text
          - time
          - item
        role:
          type: string
          default: test
          enum:
          - test
          - id
          - label
          - context
          - ignored
        unit:
          type:
          - string
          - 'null'
        lower:
          type:
          - number
          - 'null'
        upper:
          type:
          - number
          - 'null'
        missing:
          type: integer
          default: 0
        reason:
          type:
          - string
          - 'null'
      required:
      - name
      - type
      additionalProperties: false
    InputFile:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
        size:
          type: integer
          description: Bytes, as uploaded.
        sha256:
          type: string
          description: Of the file as uploaded. For the JSON form, of its `data` without white space.
      required:
      - name
      - sha256
      - size
      additionalProperties: false
    Dataset:
      type: object
      properties:
        id:
          type: string
        rows:
          type: integer
        columns:
          type: array
          items:
            $ref: '#/components/schemas/Column'
        notes:
          type: array
          description: What the reader skipped or assumed.
          items:
            type: string
        files:
          type: array
          description: What was uploaded.
          items:
            $ref: '#/components/schemas/InputFile'
        created_at:
          type: string
          format: date-time
          description: When it was uploaded.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, unless a job uses it before.
      required:
      - columns
      - created_at
      - expires_at
      - files
      - id
      - notes
      - rows
      additionalProperties: false
    JobPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      additionalProperties: false
    JobWithResult:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - succeeded
          - failed
          - canceled
        progress:
          type: number
          description: From 0 to 1.
        error:
          description: Why it failed.
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        metadata:
          type: object
          description: The caller's own, unchanged.
          additionalProperties: {}
        webhook:
          description: How the webhook fares.
          anyOf:
          - $ref: '#/components/schemas/Delivery'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          description: When it was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it ended.
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When it will be erased, once it has ended.
        urls:
          type: object
          description: 'Paths by name: `self`, then `result`, `report`, each list and each file.'
          additionalProperties:
            type: string
        result:
          anyOf:
          - $ref: '#/components/schemas/SubgroupsResult'
          - $ref: '#/components/schemas/ApplyResult'
          - $ref: '#/components/schemas/BinarizeResult'
          - $ref: '#/components/schemas/ConceptsResult'
          - $ref: '#/components/schemas/ScoreResult'
          - $ref: '#/components/schemas/CoverResult'
          - $ref: '#/components/schemas/MdlResult'
          - $ref: '#/components/schemas/ClassifierResult'
          - $ref: '#/components/schemas/ClonesResult'
          - $ref: '#/components/schemas/CobwebResult'
          - $ref: '#/components/schemas/TendencyResult'
          - type: 'null'
      required:
      - completed_at
      - created_at
      - error
      - expires_at
      - id
      - kind
      - metadata
      - progress
      - result
      - started_at
      - status
      - urls
      - webhook
      additionalProperties: false
    Provenance:
      type: object
      properties:
        files:
          type: array
          items:
            $ref: '#/components/schemas/InputFile'
        options:
          type: object
          description: The options that it was read with.
          additionalProperties: {}
      required:
      - files
      - options
      additionalProperties: false
    AuditRecord:
      type: object
      properties:
        format:
          type: integer
        job:
          type: string
        kind:
          type: string
        metadata:
          type: object
          additionalProperties: {}
        dataset:
          type:
          - string
          - 'null'
        input:
          $ref: '#/components/schemas/Provenance'
        rows:
          type: integer
        columns:
          type: array
          description: How each column was read, and why it has its role.
          items:
            $ref: '#/components/schemas/Column'
        notes:
          type: array
          description: What the reader skipped or assumed.
          items:
            type: string
        options:
          type: object
          description: Every option of the analysis, defaults included.
          additionalProperties: {}
        seed:
          type: integer
          description: The seed of every random choice.
        versions:
          type: object
          description: Of Lotwise, Python and the numerical libraries.
          additionalProperties:
            type: string
        created_at:
          type: string
          format: date-time
          description: When the job was accepted.
        started_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When its last attempt began.
        completed_at:
          type: string
          format: date-time
          description: When it ended.
        result:
          type: object
          description: The job's result.
          additionalProperties: {}
      required:
      - columns
      - completed_at
      - created_at
      - dataset
      - format
      - input
      - job
      - kind
      - metadata
      - notes
      - options
      - result
      - rows
      - seed
      - started_at
      - versions
      additionalProperties: false
    LotPart:
      type: object
      properties:
        row:
          type: integer
        id:
          type:
          - string
          - 'null'
        group:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - grouped
          - unassigned
          - excluded
        flags:
          type: array
          description: Such as `outlier`, `novel` and `missing_reading`, and the reader's own.
          items:
            type: string
        outside_limits:
          type: array
          description: The tests on which it lies outside its group's PAT limits.
          items:
            type: string
        sampled:
          type: boolean
          description: It is in its group's destructive-test sample.
      required:
      - flags
      - group
      - id
      - outside_limits
      - row
      - sampled
      - status
      additionalProperties: false
    AppliedPart:
      type: object
      properties:
        row:
          type: integer
        id:
          type:
          - string
          - 'null'
        group:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - grouped
          - unassigned
          - excluded
        flags:
          type: array
          description: Such as `outlier`, `novel` and `missing_reading`, and the reader's own.
          items:
            type: string
        outside_limits:
          type:
          - array
          - 'null'
          description: 'For `subgroups`: the tests that make it `novel`.'
          items:
            type: string
        patterns:
          type:
          - array
          - 'null'
          description: 'For a classifier: the patterns behind its class, which is `group`.'
          items:
            type: string
      required:
      - flags
      - group
      - id
      - row
      - status
      additionalProperties: false
    HeldOutPart:
      type: object
      properties:
        row:
          type: integer
        id:
          type:
          - string
          - 'null'
        flags:
          type: array
          items:
            type: string
        label:
          type: string
        fold:
          type: integer
        predicted:
          type:
          - string
          - 'null'
          description: The class given when its fold was held out, or null for an abstention.
      required:
      - flags
      - fold
      - id
      - label
      - predicted
      - row
      additionalProperties: false
    CobwebPart:
      type: object
      properties:
        row:
          type: integer
        id:
          type:
          - string
          - 'null'
        flags:
          type: array
          items:
            type: string
        concept:
          type:
          - integer
          - 'null'
          description: The smallest reported concept that holds it; null for a superseded retest.
        top_concept:
          type:
          - integer
          - 'null'
          description: Its concept on the top level, if that is reported.
      required:
      - concept
      - flags
      - id
      - row
      - top_concept
      additionalProperties: false
    PartsPage:
      type: object
      properties:
        items:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/LotPart'
            - $ref: '#/components/schemas/AppliedPart'
            - $ref: '#/components/schemas/HeldOutPart'
            - $ref: '#/components/schemas/CobwebPart'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    ScoredConcept:
      type: object
      properties:
        intent:
          type: array
          description: The attributes.
          items:
            type: string
        support:
          type: integer
          description: How many rows have them all.
        extent:
          type:
          - array
          - 'null'
          description: Those rows.
          items:
            type: integer
        stability:
          type:
          - number
          - 'null'
          description: The share of the extent's subsets that have the same intent.
        stability_lower:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_upper:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_log:
          type:
          - number
          - 'null'
          description: -log2(1 - stability), which still ranks concepts that round to 1.
        separation:
          type:
          - number
          - 'null'
          description: The concept's area, over all the crosses in its rows and columns.
        uniformity:
          type:
          - number
          - 'null'
          description: The mean share of a row's attributes that are in the intent.
        bond:
          type:
          - number
          - 'null'
          description: The rows with all of the intent, over the rows with any of it.
        silhouette:
          type:
          - number
          - 'null'
          description: 'From -1 to 1: how much nearer its rows are to each other than to the rest.'
        silhouette_error:
          type:
          - number
          - 'null'
          description: The standard error when rows were sampled, else 0.
        scatter:
          type:
          - number
          - 'null'
          description: The norm of its variances, over that of all rows.
        homogeneity:
          type:
          - number
          - 'null'
          description: The share of its rows in its majority class.
        quality:
          type:
          - number
          - 'null'
          description: The root of its share of the rows, times its excess share of a class.
      required:
      - intent
      - support
      additionalProperties: false
    ScoredRule:
      type: object
      properties:
        intent:
          type: array
          description: The attributes.
          items:
            type: string
        support:
          type: integer
          description: How many rows have them all.
        extent:
          type:
          - array
          - 'null'
          description: Those rows.
          items:
            type: integer
        stability:
          type:
          - number
          - 'null'
          description: The share of the extent's subsets that have the same intent.
        stability_lower:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_upper:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_log:
          type:
          - number
          - 'null'
          description: -log2(1 - stability), which still ranks concepts that round to 1.
        separation:
          type:
          - number
          - 'null'
          description: The concept's area, over all the crosses in its rows and columns.
        uniformity:
          type:
          - number
          - 'null'
          description: The mean share of a row's attributes that are in the intent.
        bond:
          type:
          - number
          - 'null'
          description: The rows with all of the intent, over the rows with any of it.
        silhouette:
          type:
          - number
          - 'null'
          description: 'From -1 to 1: how much nearer its rows are to each other than to the rest.'
        silhouette_error:
          type:
          - number
          - 'null'
          description: The standard error when rows were sampled, else 0.
        scatter:
          type:
          - number
          - 'null'
          description: The norm of its variances, over that of all rows.
        homogeneity:
          type:
          - number
          - 'null'
          description: The share of its rows in its majority class.
        quality:
          type:
          - number
          - 'null'
          description: The root of its share of the rows, times its excess share of a class.
        text:
          type: string
          description: The intent or rule in words.
      required:
      - intent
      - support
      - text
      additionalProperties: false
    CoverConcept:
      type: object
      properties:
        intent:
          type: array
          description: The attributes.
          items:
            type: string
        support:
          type: integer
          description: How many rows have them all.
        extent:
          type:
          - array
          - 'null'
          description: Those rows.
          items:
            type: integer
        stability:
          type:
          - number
          - 'null'
          description: The share of the extent's subsets that have the same intent.
        stability_lower:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_upper:
          type:
          - number
          - 'null'
          description: Equal to `stability` where that is exact.
        stability_log:
          type:
          - number
          - 'null'
          description: -log2(1 - stability), which still ranks concepts that round to 1.
        separation:
          type:
          - number
          - 'null'
          description: The concept's area, over all the crosses in its rows and columns.
        uniformity:
          type:
          - number
          - 'null'
          description: The mean share of a row's attributes that are in the intent.
        bond:
          type:
          - number
          - 'null'
          description: The rows with all of the intent, over the rows with any of it.
        silhouette:
          type:
          - number
          - 'null'
          description: 'From -1 to 1: how much nearer its rows are to each other than to the rest.'
        silhouette_error:
          type:
          - number
          - 'null'
          description: The standard error when rows were sampled, else 0.
        scatter:
          type:
          - number
          - 'null'
          description: The norm of its variances, over that of all rows.
        homogeneity:
          type:
          - number
          - 'null'
          description: The share of its rows in its majority class.
        quality:
          type:
          - number
          - 'null'
          description: The root of its share of the rows, times its excess share of a class.
        new_cells:
          type: integer
          description: The cells that it covers and no earlier concept does.
        essential:
          type: boolean
          description: True when some cell lies in no other concept of the context.
      required:
      - essential
      - intent
      - new_cells
      - support
      additionalProperties: false
    ConceptsPage:
      type: object
      properties:
        items:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/ScoredConcept'
            - $ref: '#/components/schemas/ScoredRule'
            - $ref: '#/components/schemas/CoverConcept'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    LimitsPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/GroupLimits'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    Edge:
      type: object
      properties:
        upper:
          type: integer
          description: The concept with more rows.
        lower:
          type: integer
          description: The concept with more attributes.
      required:
      - lower
      - upper
      additionalProperties: false
    EdgesPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Edge'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    CodedPattern:
      type: object
      properties:
        items:
          type: array
          items:
            type: string
        text:
          type: string
          description: The items in words, less the bounds that a tighter one implies.
        usage:
          type: integer
          description: The rows whose cover uses it.
        bits:
          type: number
          description: The length of its code.
        support:
          type: integer
          description: The rows that have all its items.
      required:
      - bits
      - items
      - support
      - text
      - usage
      additionalProperties: false
    ClassifierPattern:
      type: object
      properties:
        items:
          type: array
          items:
            type: string
        text:
          type: string
          description: The items in words, less the bounds that a tighter one implies.
        predicts:
          type: string
          description: The class that it votes for, or whose code table it is in.
        parts:
          type: integer
          description: The parts that meet it.
        precision:
          type:
          - number
          - 'null'
          description: The share of those parts that are of its class.
        recall:
          type:
          - number
          - 'null'
          description: The share of its class that meets it.
        support:
          type: number
          description: The share of all parts that meet it.
        accuracy:
          type: number
          description: The share of all parts that are of its class just when they meet it.
        precision_loss:
          type:
          - number
          - 'null'
          description: 'The precision that it can be expected to lose on new parts: what the folds'' patterns of like size
            and precision lost on their held-out parts.'
        bits:
          type:
          - number
          - 'null'
          description: 'For `mdl`: the length of its code.'
      required:
      - accuracy
      - bits
      - items
      - parts
      - precision
      - precision_loss
      - predicts
      - recall
      - support
      - text
      additionalProperties: false
    PatternsPage:
      type: object
      properties:
        items:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/CodedPattern'
            - $ref: '#/components/schemas/ClassifierPattern'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    FoldPattern:
      type: object
      properties:
        items:
          type: array
          items:
            type: string
        text:
          type: string
          description: The items in words, less the bounds that a tighter one implies.
        predicts:
          type: string
          description: The class that it votes for, or whose code table it is in.
        parts:
          type: integer
          description: The parts that meet it.
        precision:
          type:
          - number
          - 'null'
          description: The share of those parts that are of its class.
        recall:
          type:
          - number
          - 'null'
          description: The share of its class that meets it.
        support:
          type: number
          description: The share of all parts that meet it.
        accuracy:
          type: number
          description: The share of all parts that are of its class just when they meet it.
        fold:
          type: integer
        training_precision:
          type:
          - number
          - 'null'
        precision_loss:
          type:
          - number
          - 'null'
          description: '`training_precision` minus `precision`.'
      required:
      - accuracy
      - fold
      - items
      - parts
      - precision
      - precision_loss
      - predicts
      - recall
      - support
      - text
      - training_precision
      additionalProperties: false
    Fold_PatternsPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/FoldPattern'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
    ClonePairItem:
      type: object
      properties:
        a:
          type: string
        b:
          type: string
        degree:
          type: number
          description: '`shared` over `either`.'
        shared:
          type: integer
          description: Combinations of the other attributes that occur with `a` alone and with `b` alone.
        either:
          type: integer
          description: Combinations that occur with `a` alone or with `b` alone.
        factors:
          type:
          - array
          - 'null'
          description: 'With `originality`: the strongest originality factors.'
          items:
            type: string
        originality:
          type:
          - array
          - 'null'
          description: 'With `originality`: how much leaving each out raises the degree.'
          items:
            type: number
      required:
      - a
      - b
      - degree
      - either
      - factors
      - originality
      - shared
      additionalProperties: false
    PairsPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ClonePairItem'
        total:
          type: integer
        next_page_token:
          type:
          - string
          - 'null'
      required:
      - items
      - next_page_token
      - total
      additionalProperties: false
  responses:
    Problem:
      description: What went wrong, and in which field or line.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    key:
      type: http
      scheme: bearer
webhooks:
  job_ended:
    post:
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JobEvent'
      responses:
        2XX:
          description: Received. Anything else is retried.
