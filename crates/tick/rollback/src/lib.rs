//! Plays any worldfan tick game under GGRS rollback netcode.
