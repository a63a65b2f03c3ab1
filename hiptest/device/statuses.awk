# Lists the members of hipError_t in an SDK's header, so that a new one is checked by itself.
/^typedef enum .*hipError_t/ { inside = 1 }
/^} hipError_t;/ { inside = 0 }
inside && $1 ~ /^hip(Success|Error)/ && $1 !~ /^hipErrorTbd/ { print "STATUS(" $1 ")" }
