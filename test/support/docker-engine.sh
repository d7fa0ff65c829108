#!/usr/bin/env bash
# Usage, as root: docker-engine.sh FOLDER NODE_PREFIX
# Runs a private Docker engine at FOLDER/docker.sock, with the image buildloop-test-node, until standard input ends.
# It pulls nothing and leaves the host's firewall alone, so its bridged containers have no way out.
set -euo pipefail
folder=$1 prefix=$2
export PATH="$PATH:/usr/sbin:/sbin"
cache=/var/cache/buildloop-tests
mkdir -p "$cache"

(
  flock 9
  [ -f "$cache/debian.tar" ] && exit
  rm -rf "$cache/root"
  debootstrap --variant=minbase --include=git,ca-certificates,procps bookworm "$cache/root" >&2
  tar -C "$cache/root" --exclude=./var/cache/apt --exclude=./usr/share/{doc,locale,man} -cf "$cache/partial.tar" .
  mv "$cache/partial.tar" "$cache/debian.tar"
  rm -rf "$cache/root"
) 9>"$cache/lock"

# One engine at a time: a new network makes every Chromium on the machine drop requests.
exec 8>"$cache/engine.lock"
flock 8

# Only Node, npm and the libraries that Node takes from its own prefix.
cp "$cache/debian.tar" "$folder/image.tar"
mapfile -t libraries < <(ldd "$prefix/bin/node" | grep -o "$prefix/[^ ]*" | sed 's|.*/|lib/|')
tar -C "$prefix" -rf "$folder/image.tar" --transform 's|^|./usr/local/|S' bin/npm bin/npx lib/node_modules/npm
tar -C "$prefix" -rf "$folder/image.tar" --transform 's|^|./usr/local/|' -h bin/node "${libraries[@]}"

echo '{}' >"$folder/daemon.json"
dockerd --config-file "$folder/daemon.json" --host "unix://$folder/docker.sock" --pidfile "$folder/pid" \
  --data-root "$folder/data" --exec-root "$folder/run" --shutdown-timeout 1 \
  --bridge=none --iptables=false --ip-masq=false --ip-forward=false >"$folder/log" 2>&1 </dev/null 8>&- &
engine=$!
export DOCKER_HOST="unix://$folder/docker.sock"

stop() {
  set +e
  docker ps -aq | xargs -r docker rm -f >/dev/null 2>&1
  # A network's bridge would outlast the engine.
  docker network prune -f >/dev/null
  kill "$engine"
  wait "$engine"
  umount "$folder/run/netns/default" 2>/dev/null
  rm -rf "$folder"
}
trap stop EXIT

until docker info >/dev/null 2>&1; do
  kill -0 "$engine" || { tail "$folder/log" >&2; exit 1; }
  sleep 0.2
done
chown "${SUDO_UID:-0}" "$folder/docker.sock"
# A Node that was built for its prefix looks there for OpenSSL's settings.
docker import --change 'ENV OPENSSL_CONF=/dev/null' "$folder/image.tar" buildloop-test-node >/dev/null
rm "$folder/image.tar"
echo ready
read -r _ || true
