//! Tests of the public interface, against closed forms and brute force.

mod common;
mod cuts;
mod lines;
mod manifolds;
mod masks;
mod mass;
mod rays;
mod region;
mod tracing;
