//! Tests of the world through its public API, in one binary so that they link once.

mod bad_input;
mod bodies;
mod bounces;
mod characters;
mod common;
mod conservation;
mod contact;
mod cutting;
mod determinism;
mod events;
mod forces;
mod hinges;
mod joints;
mod joints_under_load;
mod limits;
mod queries;
mod rollback;
mod saves;
mod seams;
mod sensors;
mod sleep;
mod sprites;
mod surfaces;
mod terrain;
mod time;
mod tunnelling;
