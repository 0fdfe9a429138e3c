"""Uses the server through py-flink-sql-gateway, and prints what it saw as JSON."""

import json
import sys

import flink_gateway
from flink_gateway.models import CompleteStatementRequest

with flink_gateway.connect(sys.argv[1]) as connection, connection.cursor() as cursor:
    cursor.execute(
        """CREATE TABLE numbers (n INT) WITH ('connector' = 'datagen',
        'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '3')"""
    )
    cursor.execute(
        """SELECT n, CAST(n AS DECIMAL(5, 2)) AS d, TIMESTAMP '2025-01-02 03:04:05.678' AS t, ARRAY[n] AS a
        FROM numbers WHERE n > 1"""
    )
    seen = {"columns": [column[0] for column in cursor.description], "rows": [repr(row) for row in cursor]}
    seen["tables"] = cursor.execute("SHOW TABLES").fetchall()
    request = CompleteStatementRequest("TABLE numb", 10)
    seen["candidates"] = connection.client.complete_statement(connection.session_handle, request)
    try:
        cursor.execute("SELECT m FROM numbers")
    except flink_gateway.FlinkSqlGatewayError as error:
        seen["error"] = str(error)
print(json.dumps(seen))
