"""These are the limits on what a caller may send. Each is above what people really bring.

`make docs` writes docs/limits.md from this file, so a limit's comment says what it counts.
"""

MEGABYTE = 1024 * 1024

# Requests
PAYLOAD_BYTES = 6 * MEGABYTE  # in a request or a reply, with the event's escaping and base64; this is Lambda's own
BODY_BYTES = 24 * MEGABYTE  # in a request's body, once its gzip is undone
JSON_NESTING = 200  # levels of JSON
JSON_VALUES = 1_500_000  # values in a JSON document
NUMBER_DIGITS = 40  # digits in a number
NUMBER_EXPONENT = 30  # powers of ten above or below 1, in a number other than 0
NAME_CHARACTERS = 300  # characters in a name
FAULTS = 10_000  # faults in a request; with more it is too large to describe
FAULTS_LISTED = 100  # faults listed in a refusal

# Files
FILES = 100  # files in a request, counting those inside archives
UNPACKED_BYTES = 64 * MEGABYTE  # in a request's files together, out of their zip, gzip or workbook
ARCHIVE_NESTING = 3  # archives within one another, such as a workbook in a zip in a gzip
ROWS = 300_000  # rows in a request's tables together
COLUMNS = 1_000  # columns in a table
CELLS = 4_000_000  # cells in a request's tables together, counting a short row as a whole one
LINE_CHARACTERS = 1_000_000  # characters in a line of a text file
XML_NESTING = 200  # levels of XML
HTML_NESTING = 512  # levels of HTML or inline XBRL
PDF_PAGES = 1_000  # pages in a request's PDFs together
PDF_CHARACTERS = 2_000_000  # characters of text in a request's PDFs together
PDF_SHAPES = 2_000_000  # lines, pictures and pieces of text that a request's PDFs draw together
PDF_WORDS = 160_000  # words in a request's PDFs together
PDF_LINES = 30_000  # lines of text in a request's PDFs together
PDF_PAGE_WORDS = 10_000  # words on one page of a PDF
PDF_COLUMNS = 100  # cells on one line of a PDF
PDF_PAGE_BYTES = 4 * MEGABYTE  # of drawing on one page of a PDF, unpacked; its pictures and fonts do not count
FILE_OPTIONS = 500  # entries of `file_options`; a workbook may need one for each sheet
SKIPPED_ROWS = 1_000  # `skip_rows` of one file

# Budget
ACTIONS = 200  # actions in `write-actions`
ACTUALS = 5_000  # typed actuals in `case-review`
OPTIONS = 10  # options in `compare-options`
OPTION_LINES = 100  # lines in one option
DRAWN_AMOUNTS = 10_000_000  # random draws, times the lines that have a range

# Efficiency
COMPANIES = 1_000  # companies in a comparison
PERIODS = 400  # periods of one company
FIGURES = 40_000  # figures taken from one company's statements
PARTIES = 1_000  # listed one by one in an ageing; the smaller ones share a row
ROWS_ADDED = 50  # rows added up to give one item of a statement

# Savings
INLINE_TRANSACTIONS = 100_000  # typed transactions, counting each part of a split
CATEGORIES = 1_000  # categories with spending, in `spending-trends`
WORDING_CHARACTERS = 10_000_000  # characters in the files' payees and memos that differ by more than their digits
ACCOUNTS = 500  # accounts that are given a role, or whose settings are saved
RULES = 1_000  # rules
RULE_MATCHES = 20_000_000  # lines that the rules match, each counted once for every rule
YNAB_BYTES = 100 * MEGABYTE  # in one of YNAB's replies, which is about 140,000 transactions

# Workbooks, batches and MCP
WORKBOOK_ROWS = 50_000  # rows in a workbook's sheet of lines; with more, their totals stand in for them
WORKBOOK_FORMULAS = 150_000  # formulas in a workbook
BATCH_ROWS = 10_000  # rows in a batch over HTTP
BATCH_SECONDS = 25  # seconds for a batch over HTTP, where the gateway gives up at 30
BULK_BYTES = 1024 * MEGABYTE  # in one table in the bulk bucket, once its gzip is undone
BULK_LINES = 5_000_000  # lines in that table
BULK_SECONDS = 600  # seconds for that table
BULK_ANSWER_BYTES = 2048 * MEGABYTE  # in its answer
MCP_BATCH_MESSAGES = 20  # messages in an MCP batch
MCP_RESULT_BYTES = 1_000_000  # bytes in an MCP result, which still fits Lambda's payload when sent twice and escaped
