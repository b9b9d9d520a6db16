"""Cutting a Parquet file into records."""

from collections.abc import Iterator
from typing import Any

from indexer import progress
from indexer.dumps.dump import Row
from indexer.files import InputFile
from indexer.limits import MEGABYTE
from indexer.problems import InputError

_ROWS_AT_ONCE = 500


def is_parquet(file: InputFile) -> bool:
    return file.head.startswith(b"PAR1")


def parquet_rows(file: InputFile) -> Iterator[Row]:
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(file.content, buffer_size=MEGABYTE, pre_buffer=False) as table:
            batches = table.iter_batches(_ROWS_AT_ONCE)
            records: Iterator[Any] = (record for batch in batches for record in batch.to_pylist())
            if file.show_progress:
                records = progress.track(records, file.name, table.metadata.num_rows)
            for number, record in enumerate(records, 1):
                yield Row(file.name, number, record)
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError("damaged_parquet", file=file.name) from error
