#!/bin/bash
# A study in 8 shards, each with a model server on its own node. This file has not been run on a cluster.
# Its models are "compatible:" ones with no baseUrl. Submit it from a folder that every node can reach:
#
#   job=$(sbatch --parsable slurm-array.sh)
#   sbatch --dependency=afterany:$job --wrap 'voirdire merge shards/* --out reports/study'
#
# To resume shards 3 and 5: sbatch --array=3,5 slurm-array.sh
#
#SBATCH --job-name=voirdire
#SBATCH --array=1-8
#SBATCH --gres=gpu:1
#SBATCH --time=04:00:00
#SBATCH --signal=B:TERM@600

set -euo pipefail

# Written out, since SLURM_ARRAY_TASK_COUNT shrinks when only some shards are submitted again.
shards=8
model=Qwen/Qwen3-32B
port=$((20000 + SLURM_JOB_ID % 10000))
kept=shards/$SLURM_ARRAY_TASK_ID

# SQLite needs a local disk, so the shard runs on the node and is copied back.
work=$(mktemp -d)
if [[ -d $kept ]]; then cp -a "$kept/." "$work"; fi

# The parsers are Qwen3's. Without them vLLM refuses tools, and leaves the model's thoughts in its answer.
vllm serve "$model" --host 127.0.0.1 --port "$port" \
  --enable-auto-tool-choice --tool-call-parser hermes --reasoning-parser qwen3 &
server=$!
trap 'kill "$server" 2>/dev/null || true' EXIT
until curl --silent --fail "http://127.0.0.1:$port/health"; do
  kill -0 "$server"
  sleep 5
done

voirdire run study.yaml --shard "$SLURM_ARRAY_TASK_ID/$shards" --base-url "http://127.0.0.1:$port/v1" --out "$work" &
run=$!
# Ten minutes before the time limit: store the calls in flight, write the folder and end.
trap 'kill -TERM "$run"' TERM
status=0
wait "$run" || status=$?
# A signal ends the first wait early.
if kill -0 "$run" 2>/dev/null; then wait "$run" || status=$?; fi

mkdir -p "$kept"
rsync -a --delete "$work/" "$kept/"
rm -r "$work"
exit "$status"
