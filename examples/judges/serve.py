"""Runs a Python function as an exec: judge, on several requests at once."""

import json
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor


def serve(judge):
    # What an evaluator prints must not land in the middle of a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    lock = threading.Lock()

    def answer(request):
        try:
            line = json.dumps({**judge(request), "id": request["id"]})
        except Exception as error:
            traceback.print_exc()
            line = json.dumps({"error": f"{type(error).__name__}: {error}", "id": request["id"]})
        with lock:
            print(line, file=replies, flush=True)

    with ThreadPoolExecutor(64) as pool:
        for line in sys.stdin:
            pool.submit(answer, json.loads(line))
