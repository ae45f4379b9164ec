"""Every limit on what a caller may send. Each is above what people really bring."""

MEGABYTE = 1024 * 1024

PAYLOAD_BYTES = 6 * MEGABYTE  # Lambda's own, each way, counting the event's escaping and base64
BODY_BYTES = 24 * MEGABYTE  # a request body once its gzip is undone
UNPACKED_BYTES = 64 * MEGABYTE  # all of a request's files together, out of their zip, gzip or XLSX
FILES = 100  # in a request, counting those inside archives
ARCHIVE_NESTING = 3  # an XLSX in a zip in a gzip
ROWS = 300_000  # in all of a request's tables
INLINE_TRANSACTIONS = 100_000  # counting each part of a split
CATEGORIES = 1_000  # with spending, in spending-trends
YNAB_BYTES = 100 * MEGABYTE  # in one of YNAB's replies: about 140,000 transactions
COLUMNS = 1_000
CELLS = 4_000_000  # in all of a request's tables
NAME_CHARACTERS = 300
PERIODS = 400  # in an efficiency report
FIGURES = 40_000  # taken from statements for one report
ACTIONS = 200  # in one write-actions request
WORKBOOK_ROWS = 50_000  # in a sheet of lines; with more, their totals stand in for them
WORKBOOK_FORMULAS = 150_000
BATCH_ROWS = 10_000
BATCH_SECONDS = 25  # over HTTP, where the gateway gives up at 30
LINE_CHARACTERS = 1_000_000
BULK_BYTES = 1024 * MEGABYTE  # one table in the bucket, once its gzip is undone
BULK_LINES = 5_000_000
BULK_ANSWER_BYTES = 2048 * MEGABYTE
BULK_SECONDS = 600  # for one table
MCP_BATCH_MESSAGES = 20
MCP_RESULT_BYTES = 1_000_000  # sent twice and escaped twice, it still fits Lambda's payload
JSON_NESTING = 200  # the parser's own
XML_NESTING = 200
JSON_VALUES = 1_500_000
NUMBER_DIGITS = 40
NUMBER_EXPONENT = 30  # a number other than 0 lies between 1e-30 and 1e30 in size
FAULTS_LISTED = 100
FAULTS = 10_000  # in one request; with more it is too large to describe
