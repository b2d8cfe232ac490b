; A template has the names that the framework gives it, and the instance variables of what renders it.

(instance_variable) @reference
((program) @ambient (#set! channel "helpers"))
((program) @ambient (#set! channel "assigns") (#set! key "{file}") (#set! file "(?:^|/)app/views/(.+)/[^/]+$"))
((program) @ambient (#set! channel "assigns") (#set! key "{file}") (#set! file "(?:^|/)app/components/([^.]+)"))
((program) @ambient (#set! channel "assigns") (#set! key "application") (#set! file "(^|/)app/views/"))

; Most pages have the default layout. Its name lacks `views/`, which makes the edge a guess.
((program) @render
 (#set! key "layouts/application")
 (#set! file "(^|/)app/views/(.+/)?[^_/][^/]*\\.html\\.\\w+$"))
