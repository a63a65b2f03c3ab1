exports_files(["report_test.sh"])
