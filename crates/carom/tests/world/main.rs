//! Tests of the world through its public API, in one binary so that they link once.

mod bad_input;
mod bodies;
mod bounces;
mod characters;
mod common;
mod contact;
mod determinism;
mod events;
mod hinges;
mod queries;
mod seams;
mod sensors;
mod sleep;
mod surfaces;
mod time;
mod tunnelling;
