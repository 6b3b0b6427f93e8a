# Writes ${changelog}.gz in Debian's format. The changes themselves are told once, in CHANGELOG.md.
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC) # SOURCE_DATE_EPOCH overrides the time.
file(WRITE ${changelog} "minigo (${version}) unstable; urgency=medium

  * Release ${version}. CHANGELOG.md, in this folder, lists what is new and each
    step that upgrading needs.

 -- ${maintainer}  ${now}
")
execute_process(COMMAND gzip -9nf ${changelog} COMMAND_ERROR_IS_FATAL ANY)
