#!/bin/sh
# Serves a small grounding model on loopback until interrupted. The first run
# downloads about 1.6 GB from Hugging Face into llama.cpp's cache.
#
# Usage: [PORT=8089] scripts/model.sh [more llama-server flags]
set -eu

repo=Qwen/Qwen3-VL-2B-Instruct-GGUF
name=qwen3-vl-2b
port=${PORT:-8089}

if ! command -v llama-server >/dev/null; then
	cat >&2 <<-EOF
		llama-server is not on PATH. Install llama.cpp with one of these, then run this again:

		  brew install llama.cpp
		  conda install -c conda-forge llama.cpp

		Or take a build from https://github.com/ggml-org/llama.cpp/releases.
		docs/models.md shows how to use Ollama instead.
	EOF
	exit 1
fi

cat <<EOF
Starting $repo. Once it is listening, run this in another shell:

  export DESCRY_MODEL=$name DESCRY_BASE_URL=http://127.0.0.1:$port/v1 DESCRY_MODEL_TIMEOUT=5m

EOF

# Qwen points badly with under 1024 image tokens. One slot keeps the last
# screenshot cached for the next question, without the default 8 GiB RAM cache.
exec llama-server --hf-repo "$repo:Q4_K_M" --alias "$name" --host 127.0.0.1 --port "$port" \
	--image-min-tokens 1024 --image-max-tokens 2048 --ctx-size 8192 --parallel 1 \
	--reasoning off --cache-ram 0 "$@"
