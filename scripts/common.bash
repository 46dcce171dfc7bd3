# Every script begins with this. It answers -h with the script's first comment,
# and moves to the root of the repository.

case ${1-} in
-h | -help | --help)
	sed -n '1d; /^#/!q; s/^# \{0,1\}//p' "$0"
	exit
	;;
esac

fail() {
	echo "scripts/${0##*/}: $*" >&2
	exit 1
}

no_arguments() { (($# == 0)) || fail "unexpected argument '$1'; try -h"; }

cd "$(dirname "$0")/.."
