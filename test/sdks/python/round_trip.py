"""Sends scores through the client that openapi-python-client makes, and prints what comes back."""

import json
import sys

from laurel_client import AuthenticatedClient
from laurel_client.api.leaderboards import export_entries, list_entries
from laurel_client.api.scores import post_scores
from laurel_client.models import Score, ScoresRequest

url, key, board, round_id, *texts = sys.argv[1:]
client = AuthenticatedClient(url, key)

scores = [Score(user_id=f"for{text}", score=float(text)) for text in texts]
receipt = post_scores.sync(client=client, body=ScoresRequest(board, round_id, scores)).receipt

page = list_entries.sync(board, round_id, client=client, after=receipt)
csv = export_entries.sync(board, round_id, client=client, after=receipt)
print(json.dumps({"scores": [entry.score for entry in page.items], "csv": csv}))
