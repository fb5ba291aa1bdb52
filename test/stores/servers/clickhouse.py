"""clickhouse.py LIBCHDB ARGUMENT...: runs clickhouse-local, which chDB's library holds whole.

chDB's Node binding offers only sessions, and those refuse to listen. koffi calls C on a
stack of its own, which ClickHouse takes for a corrupt one. Hence Python's ctypes.
"""

import ctypes
import sys

library = ctypes.CDLL(sys.argv[1])
library.chdb_query_cmdline.restype = ctypes.c_void_p
library.chdb_result_error.restype = ctypes.c_char_p

arguments = [text.encode() for text in ["clickhouse", *sys.argv[2:]]]
argv = (ctypes.c_char_p * len(arguments))(*arguments)
result = library.chdb_query_cmdline(len(arguments), argv)
sys.exit(library.chdb_result_error(ctypes.c_void_p(result)))
