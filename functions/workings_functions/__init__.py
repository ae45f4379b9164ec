"""This package has the Lambda functions of Workings, and the local tools that call them."""

import gc

# Imports and ledgers make many objects and hardly any cycles, so at the default rate the collector only rescans them.
gc.set_threshold(50_000)
