//! What a running server is asked, and what is made of its replies.

pub mod batch;
pub mod budget;
pub mod plan;
pub mod postponed;
pub mod references;
pub mod replies;
