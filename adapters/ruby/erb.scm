; The code of all tags is one program, each tag on a line of its own.
([(directive (code) @code) (output_directive (code) @code)] (#set! write "{code}\n"))
