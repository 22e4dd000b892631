#!/usr/bin/env bash
# Builds, serves and checks groundlab. It needs Go and Node, and installs the rest.
set -euo pipefail

usage() {
	cat <<'END'
Usage: ./build.sh [WORD] [--with DIR]

  (no word)   build dist/, and the CLI as .build/groundlab
  serve       serve it on loopback (port $PORT, or 8080), rebuilding on reload
  test        run the Go tests and the browser tests
  lint        gofmt, go vet, staticcheck, Biome and tsc
  bench       measure size, speed and memory
  dist        make the release archive, in dist/

  test-model  test with real models; these three need micromamba
  bench-model measure a run's overhead, and tokens a second, with those models
  record      remake the built-in recordings, which takes hours

  --with DIR  bake a course's files into the page as named examples
END
}

word=build
with=
while (($#)); do
	case $1 in
	--with)
		[[ -d ${2-} ]] || { echo "build.sh: --with needs a folder, and \"${2-}\" is none" >&2; exit 2; }
		with=$(cd "$2" && pwd)
		shift
		;;
	build | serve | test | lint | bench | dist | test-model | bench-model | record) word=$1 ;;
	-h | --help | help) usage; exit ;;
	*) usage >&2; exit 2 ;;
	esac
	shift
done
cd "$(dirname "$0")"

web=site/web
bin=$PWD/$web/node_modules/.bin

packages() {
	cmp -s $web/package-lock.json $web/node_modules/.installed && return
	(cd $web && npm ci --ignore-scripts --no-audit --no-fund && cp package-lock.json node_modules/.installed)
}

browser() {
	[[ -n ${CHROME-} ]] && return
	for name in chromium-headless-shell chromium chromium-browser google-chrome; do
		command -v $name >/dev/null && return
	done
	echo "No Chromium on PATH or in \$CHROME; installing one."
	if command -v apt-get >/dev/null && ((EUID == 0)); then
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell && return
	fi
	"$bin/playwright-core" install chromium-headless-shell
}

build() {
	packages
	local version
	version=$(git log -1 --format=%cs-%h 2>/dev/null || echo unknown)
	CGO_ENABLED=0 go build -trimpath -ldflags "-X main.version=$version" -o .build/groundlab ./engine/cmd/groundlab
	go run -trimpath ./site/cmd/sitegen -with "$with"
}

release() {
	local name
	name=groundlab-$(go env GOOS)-$(go env GOARCH)
	rm -rf ".build/$name" dist/*.tar.gz
	mkdir -p ".build/$name"
	cp -R dist ".build/$name/site"
	mv ".build/$name/site/classifier.mjs" ".build/$name"
	cp -R .build/groundlab README.md CHANGELOG.md LICENSE docs dist/licenses.txt ".build/$name"
	tar -czf "dist/$name.tar.gz" -C .build "$name"
	echo "dist/$name.tar.gz"
}

lint() {
	packages
	local unformatted staticcheck
	unformatted=$(gofmt -l engine internal site/*.go site/cmd site/htmlreport site/internal wasm)
	[[ -z $unformatted ]] || { echo "Run gofmt -w on: $unformatted" >&2; exit 1; }
	# "go tool" would build staticcheck itself for wasm.
	staticcheck=$(go tool -n staticcheck)
	go vet ./...
	"$staticcheck" ./...
	GOOS=js GOARCH=wasm go vet ./...
	GOOS=js GOARCH=wasm "$staticcheck" ./...
	(cd $web && "$bin/biome" ci --error-on-warnings . && "$bin/tsc" --strict -p .)
}

case $word in
build) build ;;
serve)
	packages
	go build -trimpath -o .build/sitegen ./site/cmd/sitegen
	exec .build/sitegen -serve "${PORT:-8080}" -out .build/served -with "$with"
	;;
test)
	export GOGC=400 # the compiler, the build and the tests all spend less time collecting
	go test -trimpath -vet=off -skip '^TestNoLessonHasATypo$' ./... & # lint vets, and the build checks the lessons
	build
	browser
	node --test-reporter=spec $web/test/all.mjs
	wait $! || { echo "The Go tests failed: see above the browser's." >&2; exit 1; }
	;;
lint) lint ;;
bench)
	build
	browser
	node $web/bench/bench.mjs
	;;
dist)
	build
	release
	;;
test-model)
	build
	browser
	scripts/models.sh with node --test --test-concurrency=1 --test-reporter=spec $web/test-model/*.test.mjs
	;;
bench-model)
	build
	browser
	scripts/models.sh with node $web/bench/bench.mjs model classifier
	;;
record)
	build
	scripts/models.sh record
	;;
esac
