"""Puts families into a `hiptest` command, and that into an archive."""

load("//hiptest/common/build:bundle.bzl", _hip_bundle = "hip_bundle")
load("//hiptest/common/build:suite.bzl", _hip_suite = "hip_suite")

hip_bundle = _hip_bundle
hip_suite = _hip_suite
