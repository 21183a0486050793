//! Tests of the public interface, against closed forms and brute force.

mod common;
mod mass;
mod region;
