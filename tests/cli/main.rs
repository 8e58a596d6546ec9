//! Tests of the program as a whole, in one binary so that it is linked once.

mod pictures;
mod samples;
mod support;
